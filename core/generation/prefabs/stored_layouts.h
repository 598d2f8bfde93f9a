#pragma once

#include "core/base/property_path.h"
#include "core/model/layout.h"

namespace warren {

struct Project;
struct RoomRules;
struct StoredLayout;

/// Serialises `rooms`, in layout order, with the doors and keys among them.
StoredLayout storeRooms(const Project& project, const Layout& layout, std::vector<int> rooms);

/// The inverse of storeRooms; start and goal are -1 if not stored. Throws JobError at `path`, starting with
/// `messagePrefix`, if prefab edits removed a room or socket, misaligned a door, or made rooms overlap.
Layout restoreLayout(const RoomRules& rules, const StoredLayout& stored, const PropertyPath& path,
                     const std::string& messagePrefix);

} // namespace warren
