#pragma once

#include <string_view>

namespace warren {

struct Level;

/// Throws JobError, naming `formatName`, if a room is more than `maxCoordinate` cells from the origin.
void checkCoordinateLimit(const Level& level, int maxCoordinate, std::string_view formatName);

} // namespace warren
