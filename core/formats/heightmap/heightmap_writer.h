#pragma once

#include "core/io/image.h"

namespace warren {

struct Terrain;

// Each image has one pixel per terrain sample, with x to the right and z down.

/// 16-bit greyscale.
std::string encodeHeightmapPng(const Terrain& terrain);
/// 16-bit little-endian samples with no header.
std::string encodeHeightmapRaw(const Terrain& terrain);
/// Indexed image: each pixel is a band index, and the palette has the band colours.
Image makeBandImage(const Terrain& terrain);

} // namespace warren
