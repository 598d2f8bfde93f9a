#pragma once

#include "core/model/map_rules.h"
#include "core/project/mesh_import.h"

namespace warren {

class Assets;

/// Links each Tiled map and LDtk level as a room, using the project's map rules, and updates rooms that are already
/// linked. An invalid file or level is reported and changes nothing. If `detectView`, the project's first maps select
/// side view when they contain ladders or platforms.
ImportReport importMaps(Project& project, const std::filesystem::path& directory,
                        const std::vector<std::filesystem::path>& files, bool detectView = false);

/// Rebuilds the rooms whose map or map rules have changed; cheap if there are none. Throws InputError.
ImportReport refreshMapRooms(Project& project, const Assets& assets, const std::filesystem::path& directory);

bool hasMapRooms(const Project& project);
/// Returns the sorted prop ids and spawn table names of all map rooms.
std::vector<std::string> listMapObjectNames(const Project& project);

/// Infers from `objectName` where a once-per-level object belongs: "player" at the start, "exit" at the goal.
RoomRestriction inferRoomRestriction(std::string_view objectName);

} // namespace warren
