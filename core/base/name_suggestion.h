#pragma once

#include <span>
#include <string>
#include <string_view>

namespace warren {

/// Returns the name in `knownNames` that `input` probably misspells, or an empty string.
std::string findClosestName(std::string_view input, std::span<const std::string> knownNames);

/// Returns ` Did you mean "name"?`, or an empty string if no name is close.
std::string formatSuggestion(std::string_view input, std::span<const std::string> knownNames);

} // namespace warren
