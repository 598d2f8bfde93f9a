#pragma once

#include "core/reflection/type_descriptor.h"

#include <string_view>

namespace warren {

/// Parses `text` into `value` and validates it against `field`, which may be null for a record. Throws InputError for a
/// syntax error, and otherwise ValueError with a path relative to `value`.
void readJsonValue(std::string_view text, std::string_view fileName, const TypeDescriptor& type,
                   const FieldDescriptor* field, void* value);

} // namespace warren
