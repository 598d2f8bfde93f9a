#pragma once

#include "core/reflection/type_descriptor.h"

#include <string>
#include <string_view>

namespace warren {

/// Replaces invalid UTF-8 bytes with U+FFFD.
std::string toJsonString(std::string_view text);

/// The result is a single line.
std::string toJsonObject(const Properties& properties);

enum class DefaultsPolicy { Omit, Include };

/// A record that contains no array of records is written on one line.
std::string writeJsonValue(const TypeDescriptor& type, const void* value,
                           DefaultsPolicy defaultsPolicy = DefaultsPolicy::Omit);

} // namespace warren
