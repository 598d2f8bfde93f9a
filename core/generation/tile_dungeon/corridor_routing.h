#pragma once

#include "core/model/carved_map.h"

#include <algorithm>

// The grid and BSP algorithms divide a floor into cells separated by gutters, with one room per cell. Corridors turn
// only in the gutters, so they never cross a room or run along its wall.
namespace warren {

/// Maps the 16-bit word `wordIndex` (0 to 3) of `randomBits` to the range [min, max].
constexpr int extractRandomInt(std::uint64_t randomBits, int wordIndex, int min, int max) {
    const unsigned word = static_cast<std::uint16_t>(randomBits >> 16 * wordIndex);
    return min + static_cast<int>(word * static_cast<unsigned>(max - min + 1) >> 16);
}

/// Connects two rooms across a split on `axis`: straight if they face each other, otherwise along `gutter`. Uses words
/// 0 and 1 of `randomBits`, and calls `carve(axis, rect)` for each segment.
void routeCorridor(PackedTileRect first, PackedTileRect second, int axis, int gutter, int width,
                   std::uint64_t randomBits, auto carve) {
    const int crossAxis = 1 - axis;
    const int min = std::max(first.getMin(crossAxis), second.getMin(crossAxis));
    const int max = std::min(first.getEnd(crossAxis), second.getEnd(crossAxis)) - width;
    if (min <= max) {
        const int position = extractRandomInt(randomBits, 0, min, max);
        return carve(axis, PackedTileRect(axis, first.getEnd(axis), second.getMin(axis), position, position + width));
    }
    const int from = extractRandomInt(randomBits, 0, first.getMin(crossAxis), first.getEnd(crossAxis) - width);
    const int to = extractRandomInt(randomBits, 1, second.getMin(crossAxis), second.getEnd(crossAxis) - width);
    carve(axis, PackedTileRect(axis, first.getEnd(axis), gutter, from, from + width));
    carve(crossAxis, PackedTileRect(axis, gutter, gutter + width, std::min(from, to), std::max(from, to) + width));
    carve(axis, PackedTileRect(axis, gutter + width, second.getMin(axis), to, to + width));
}

} // namespace warren
