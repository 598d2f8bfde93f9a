#pragma once

#include "core/geometry/geometry.h"

#include <string>
#include <string_view>
#include <vector>

namespace warren {

/// Pixels in top-down rows, one byte per channel. `channelCount` is 1 (grey), 3 (RGB) or 4 (RGBA).
struct Image {
    Int2 size{0};
    int channelCount = 4;
    std::vector<std::uint8_t> bytes;
    /// RGB triples. If not empty, the single channel holds palette indices.
    std::vector<std::uint8_t> palette;
};

std::string encodePng(const Image& image);
std::string encodeGrey16Png(Int2 size, const std::uint16_t* samples);
/// Decodes to RGBA. Returns a zero-size image if `bytes` is invalid or the image exceeds the size limit.
Image decodeImage(std::string_view bytes);
/// Reads only the header. Returns zero if `bytes` is not an image.
Int2 readImageSize(std::string_view bytes);
/// Whether `bytes` starts with a header that decodeImage accepts.
bool isDecodableImage(std::string_view bytes);

} // namespace warren
