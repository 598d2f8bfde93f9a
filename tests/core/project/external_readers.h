#pragma once

#include "core/io/image.h"
#include "tests/support/test_environment.h"

// Runs third-party validators and importers on Warren's exports.
namespace warren {

std::string getReaderScriptPath(const std::string& name);

/// The validators return their error output, or an empty string on success.
std::string runGltfValidator(std::vector<std::string> files);
std::string runSchemaValidator(const std::filesystem::path& schema, std::vector<std::string> files);
/// Requires WARREN_SHARED_DIR.
std::string runLdtkValidator(std::vector<std::string> files);

/// Returns an empty image if Tiled cannot read `map`. A `tileSize` of 0 uses the map's tile size.
Image renderWithTiled(const std::filesystem::path& map, int tileSize = 0);

/// Loads the navmesh of `glb` into Detour and searches for a path from the start to the goal and to each wall door.
/// Returns the names of the unreachable nodes.
std::vector<std::string> findUnreachableNodes(const std::filesystem::path& glb);

} // namespace warren
