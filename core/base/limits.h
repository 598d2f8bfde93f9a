#pragma once

#include <cstddef>
#include <limits>

// Upper limits, set well above realistic use. Input that exceeds one is rejected before it is processed.
namespace warren::limits {

inline constexpr std::size_t projectBytes = 64 << 20;
inline constexpr std::size_t jsonDepth = 64;
inline constexpr std::size_t jsonValues = 5'000'000;
/// Per object.
inline constexpr std::size_t jsonKeys = 100'000;
inline constexpr std::size_t prefabs = 10'000;
inline constexpr std::size_t boxesPerRoom = 20'000;
inline constexpr std::size_t socketsPerRoom = 1'000;
/// Maximum distance of a room's cells from its origin, and maximum side length of a box.
inline constexpr int cellCoordinate = 4'096;
inline constexpr int levelRooms = 1'000'000;
inline constexpr std::size_t graphNodes = 10'000;
inline constexpr std::size_t locks = 32;
inline constexpr int tilesPerAxis = 4'096;
inline constexpr int carvedFloors = 64;
/// Total over all floors.
inline constexpr std::size_t tiles = std::size_t{4} * tilesPerAxis * tilesPerAxis;
inline constexpr int samplesPerAxis = 8'192;
inline constexpr int octaves = 12;
/// Per level. Also limits the spawn points and props that density rules generate.
inline constexpr std::size_t scatterInstances = 5'000'000;
inline constexpr int uid = 1'000'000'000;
inline constexpr double weight = std::numeric_limits<double>::max();

} // namespace warren::limits
