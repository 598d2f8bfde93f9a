#pragma once

#include <string>
#include <string_view>

namespace warren {

/// Returns `text` with one value changed, removed or copied from `donor`. JSON, XML and CSV stay well formed, so the
/// result passes the parser, which random bytes rarely do.
std::string mutateInput(std::string_view text, std::string_view donor, unsigned seed);

/// Sets one random setting, present or not, to a value in its range. Returns an empty string on failure.
std::string mutateProjectSetting(std::string_view text, unsigned seed);

} // namespace warren
