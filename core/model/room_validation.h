#pragma once

#include "core/base/diagnostic.h"
#include "core/model/room.h"

namespace warren {

/// Appends the errors of validateProject for the room at `index`.
void validateRoom(const Project& project, std::size_t index, Diagnostics& diagnostics);

} // namespace warren
