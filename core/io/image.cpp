#include "core/io/image.h"

#include "core/base/diagnostic.h"

#include <png.h>
#include <stb/stb_image.h>

#include <memory>
#include <span>

namespace warren {
namespace {

constexpr int maxImageDimension = 16384;

const stbi_uc* toStbBytes(std::string_view bytes) {
    return reinterpret_cast<const stbi_uc*>(bytes.data());
}

std::string encodePixels(Int2 size, png_uint_32 format, const void* pixels, std::span<const std::uint8_t> palette) {
    png_image png{nullptr, PNG_IMAGE_VERSION, png_uint_32(size.x), png_uint_32(size.y), format, PNG_IMAGE_FLAG_FAST};
    png.colormap_entries = palette.size() / 3;
    png_alloc_size_t byteCount = PNG_IMAGE_PNG_SIZE_MAX(png);
    // Uninitialised, because most of this upper bound is never touched.
    const auto bytes = std::make_unique_for_overwrite<char[]>(byteCount); // NOLINT(*-avoid-c-arrays)
    if (png_image_write_to_memory(&png, bytes.get(), &byteCount, 0, pixels, 0, palette.data()) == 0)
        throw JobError(std::string("PNG encoding failed: ") + png.message);
    return {bytes.get(), byteCount};
}

} // namespace

std::string encodePng(const Image& image) {
    constexpr std::array<png_uint_32, 4> formats{PNG_FORMAT_GRAY, PNG_FORMAT_GA, PNG_FORMAT_RGB, PNG_FORMAT_RGBA};
    const png_uint_32 format = image.palette.empty() ? formats[image.channelCount - 1] : PNG_FORMAT_RGB_COLORMAP;
    return encodePixels(image.size, format, image.bytes.data(), image.palette);
}

std::string encodeGrey16Png(Int2 size, const std::uint16_t* samples) {
    return encodePixels(size, PNG_FORMAT_LINEAR_Y, samples, {});
}

Int2 readImageSize(std::string_view bytes) {
    Int2 size{0};
    return stbi_info_from_memory(toStbBytes(bytes), static_cast<int>(bytes.size()), &size.x, &size.y, nullptr) != 0
               ? size
               : Int2{0};
}

bool isDecodableImage(std::string_view bytes) {
    const Int2 size = readImageSize(bytes);
    return size.x > 0 && std::max(size.x, size.y) <= maxImageDimension;
}

Image decodeImage(std::string_view bytes) {
    if (!isDecodableImage(bytes))
        return {};
    Int2 size{0};
    const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
        stbi_load_from_memory(toStbBytes(bytes), static_cast<int>(bytes.size()), &size.x, &size.y, nullptr, 4),
        stbi_image_free);
    if (!pixels)
        return {};
    return {size, 4, {pixels.get(), pixels.get() + std::size_t{4} * size.x * size.y}};
}

} // namespace warren
