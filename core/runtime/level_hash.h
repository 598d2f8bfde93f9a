#pragma once

#include <cstdint>

namespace warren {

struct Level;

/// XXH3-64 of the level's rooms, doors, keys, themes, props and spawns, as little-endian integers. Prefabs, themes and
/// entities are hashed by id and room items by uid, so the order of the project's lists has no effect.
std::uint64_t hashLevel(const Level& level);

} // namespace warren
