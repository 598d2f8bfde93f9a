#pragma once

#include "core/formats/output_files.h"

namespace warren {

struct TileLevel;

/// Returns a project with one level per part. If all rooms come from one LDtk project, its definitions are reused;
/// otherwise the tiles are packed into an atlas image, which follows the project. Throws JobError.
std::vector<OutputFile> encodeLdtk(const TileLevel& level, const std::filesystem::path& file);

} // namespace warren
