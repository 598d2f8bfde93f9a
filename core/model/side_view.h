#pragma once

namespace warren {

struct Level;
struct Project;

/// Whether the rooms lie in the x–y plane, as in a platformer. If any room has a tile map, the project's map rules
/// decide; otherwise all rooms must be one cell deep and stay in that plane.
bool isSideView(const Project& project);
/// As above, for the rooms placed in `level`.
bool isSideView(const Level& level);

} // namespace warren
