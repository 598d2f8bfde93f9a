#pragma once

#include "core/base/diagnostic.h"
#include "core/generation/prefabs/compiled_prefab_set.h"

namespace warren {

/// Reports the sockets that match no other socket, and the rooms that can never be placed.
void checkSocketCompatibility(const Project& project, Diagnostics& diagnostics);

} // namespace warren
