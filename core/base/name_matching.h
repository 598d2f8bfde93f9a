#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace warren {

/// Whether `name` contains one of `keywords` as a whole word, ignoring case and a plural "s".
bool containsAnyKeyword(std::string_view name, const std::vector<std::string>& keywords);
bool equalsIgnoringCase(std::string_view lhs, std::string_view rhs);

} // namespace warren
