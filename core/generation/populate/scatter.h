#pragma once

#include "core/model/level.h"

#include <span>
#include <string_view>

namespace warren {

struct ScatterKind;

/// Places the recipe's scatter kinds on `terrain`. Returns false if limits::scatterInstances is exceeded. On endless
/// terrain, positions depend only on the seed, so chunks of any size and order are consistent.
bool generateScatter(const Terrain& terrain, std::vector<ScatterInstance>& instances);

/// Each mesh has its pivot at its base and extends at most one metre from its vertical axis.
inline constexpr std::array<std::string_view, 11> builtInScatterMeshes{
    "pine", "oak", "birch", "dead_tree", "grass", "rock_1", "rock_2", "rock_3", "rock_4", "rock_5", "rock_6"};

/// Meshes, scale and collision of a scatter kind.
struct ScatterAppearance {
    /// `kind` must outlive this object. `radiusUnit` is Terrain::scatterRadiusUnit.
    ScatterAppearance(const Project& project, const ScatterKind& kind, double radiusUnit);

    /// Names from builtInScatterMeshes, or the id of one piece. ScatterInstance::variantBits selects one.
    std::span<const std::string_view> getMeshNames() const {
        return isBuiltIn() ? builtInMeshes : std::span(&piece, 1);
    }
    bool isBuiltIn() const { return !builtInMeshes.empty(); }

    std::string_view piece;
    std::span<const std::string_view> builtInMeshes;
    /// In metres.
    double radius;
    /// A built-in mesh is scaled to `radius`. A project's piece keeps its authored size.
    double scale;
    bool hasCollision;
};

/// In degrees.
inline double getInstanceYaw(const ScatterInstance& instance) {
    return instance.yawBits * (360.0 / 256);
}

/// In [0.7, 1], so that the instance stays within its radius.
inline double getInstanceScale(const ScatterInstance& instance) {
    return 0.7 + instance.scaleBits * (0.3 / 255);
}

} // namespace warren
