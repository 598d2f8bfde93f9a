#pragma once

#include "core/base/property_path.h"

#include <nlohmann/json_fwd.hpp>

#include <string>
#include <string_view>

namespace warren {

/// Exception for an invalid value at `path`, thrown before the file name and line are known.
struct ValueError {
    PropertyPath path;
    std::string message;
};

/// Estimated without parsing, because a parsed value can use 40 times the memory of its text.
bool hasTooManyJsonValues(std::string_view text);

/// Allows comments, limits nesting and rejects duplicate keys. Throws InputError with the line and column.
nlohmann::json parseJson(std::string_view text, std::string_view fileName);

[[noreturn]] void throwWithLocation(const ValueError& error, std::string_view text, std::string_view fileName);

} // namespace warren
