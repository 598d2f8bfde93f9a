#pragma once

#include "core/base/diagnostic.h"

namespace warren {

/// Reports duplicate ids, broken references, sockets that are not on an outer wall, and unknown keys. An error here
/// prevents generation.
Diagnostics validateProject(const Project& project);
/// Returns only the warnings of validateProject, for a caller that leaves the costlier error checks to the generator.
Diagnostics findProjectWarnings(const Project& project);

} // namespace warren
