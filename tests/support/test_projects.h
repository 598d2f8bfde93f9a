#pragma once

#include "core/model/project.h"

#include <string>
#include <vector>

namespace warren {

/// A single-box room with a 1×1 socket at the centre of each of `faces`, on the lowest floor.
Room makeBoxRoom(const std::string& id, Int3 size, const std::vector<Face>& faces);

/// Rooms passage, corner, fork, chamber, stairwell and closet, and the 20-room grow recipe "maze".
Project makeSmallProject();

/// makeSmallProject plus the difficulties easy and hard, three themes, one prop and two spawn points per room, the
/// entities rat, ogre and shells, the tables monsters and loot, and a shotgun.
Project makePopulatedProject();

/// Loads a project of tests/inputs/projects by name, such as "facility".
Project loadTestProject(const std::string& name);

} // namespace warren
