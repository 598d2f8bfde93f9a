#pragma once

#include "core/formats/mesh/export_tree.h"
#include "core/formats/output_files.h"

namespace warren {

/// Returns the OBJ file, then its .mtl file and images, which share its directory and stem.
std::vector<OutputFile> encodeObj(std::vector<ExportNode> nodes, const std::filesystem::path& file);

/// `sideFiles` is an .mtl file followed by its images. Appends the checksum of each to the .mtl as comments, by which
/// the next export recognises them, and sets their `isPreviousExport`.
void addSideFileChecksums(std::span<OutputFile> sideFiles);
/// The images that the .mtl file at `mtlPath` names and whose checksums still match.
std::vector<std::filesystem::path> listVerifiedImages(const std::filesystem::path& mtlPath);

} // namespace warren
