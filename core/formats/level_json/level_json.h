#pragma once

#include <string>

namespace warren {

struct Level;

inline constexpr int levelFormatVersion = 1;

/// Serialises all data that a game needs to build `level`, in the format of docs/level-file.md.
std::string encodeLevelJson(const Level& level);

} // namespace warren
