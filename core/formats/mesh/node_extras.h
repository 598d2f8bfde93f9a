#pragma once

#include "core/model/level.h"
#include "core/scene/scene.h"

// Each function returns the gameplay data of one exported node (glTF extras), as the members of a JSON object.
namespace warren {

std::string formatLevelExtras(const Level& level);
std::string formatRoomExtras(const Level& level, int room, int depth, const std::vector<int>& doors);
std::string formatDoorExtras(const Level& level, int doorIndex);
/// Returns an empty string for an instance with no gameplay data.
std::string formatInstanceExtras(const Level& level, const Instance& instance);

} // namespace warren
