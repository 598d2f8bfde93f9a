#pragma once

#include "core/base/diagnostic.h"

#include <cstdint>

namespace warren {

// Far above practical use. Each limit applies to one map file together with its dependencies.
namespace limits {
inline constexpr std::size_t mapBytes = 64 << 20;
inline constexpr std::size_t mapImageBytes = 256 << 20;
inline constexpr std::int64_t roomMapCells = 4 << 20;
/// Total over all layers, after decompression.
inline constexpr std::int64_t mapLayerCells = 32 << 20;
inline constexpr std::int64_t mapTiles = 4 << 20;
inline constexpr std::int64_t mapObjects = 100'000;
inline constexpr std::int64_t mapLayers = 1'000;
inline constexpr int mapNestingDepth = 24;
inline constexpr int tileSizeInPixels = 4'096;
inline constexpr int mapCoordinate = 100'000'000;
} // namespace limits

/// Invalid map data. readMapFile prefixes `cause` with the file name.
struct MapFormatError : InputError {
    /// Pass-through data is first parsed during export, which reports this message.
    explicit MapFormatError(std::string reason, bool exceedsLimit = false)
        : InputError("A room's map is damaged: " + reason + "."), cause(std::move(reason)), isFatal(exceedsLimit) {}

    std::string cause;
    /// True if the whole file exceeds a limit, so that reading must stop.
    bool isFatal;
};

} // namespace warren
