#include "core/formats/tiled/layer_data.h"

#include "core/formats/base64.h"
#include "core/tilemap/map_json.h"

#include <zlib.h>
#include <zstd.h>

#include <charconv>
#include <format>

namespace warren {
namespace {

std::string decodeBase64Tiles(std::string text) {
    std::erase_if(text, [](unsigned char character) { return std::isspace(character) != 0 || character == '='; });
    if (!std::ranges::all_of(text, isBase64Digit))
        throw MapFormatError{"its tiles are not valid base64"};
    return decodeBase64(text);
}

/// Produces at most `size` bytes, regardless of the size that the data declares.
std::string decompress(std::string compressed, const std::string& compression, std::size_t size) {
    std::string bytes(size, '\0');
    bool isComplete = false;
    if (compression == "zstd") {
        isComplete = ZSTD_decompress(bytes.data(), size, compressed.data(), compressed.size()) == size;
    } else if (compression == "zlib" || compression == "gzip") {
        z_stream stream{reinterpret_cast<Bytef*>(compressed.data()), static_cast<uInt>(compressed.size()), 0,
                        reinterpret_cast<Bytef*>(bytes.data()), static_cast<uInt>(size)};
        constexpr int autoDetectHeader = MAX_WBITS + 32;
        isComplete = inflateInit2(&stream, autoDetectHeader) == Z_OK && inflate(&stream, Z_FINISH) == Z_STREAM_END &&
                     stream.avail_out == 0;
        inflateEnd(&stream);
    } else {
        throw MapFormatError{std::format("its tile data uses the unsupported compression \"{}\"", compression)};
    }
    if (!isComplete)
        throw MapFormatError{std::format("its {} data is damaged, or is not of the layer's size", compression)};
    return bytes;
}

std::vector<std::uint32_t> parseGidCsv(std::string_view text) {
    std::vector<std::uint32_t> gids;
    for (std::size_t offset = 0; (offset = text.find_first_not_of(", \t\r\n", offset)) != std::string_view::npos;) {
        const auto [end, error] = std::from_chars(&text[offset], text.data() + text.size(), gids.emplace_back());
        if (error != std::errc())
            throw MapFormatError{std::format("item {} of its CSV data is not a tile number", gids.size())};
        offset = end - text.data();
    }
    return gids;
}

} // namespace

std::uint8_t decodeGidFlips(std::uint32_t gid) {
    return (gid >> 31) * FlipX | (gid >> 30 & 1) * FlipY | (gid >> 29 & 1) * FlipDiagonal;
}

std::uint32_t encodeGidFlips(std::uint8_t flips) {
    return (flips & 1U) << 31 | (flips >> 1 & 1U) << 30 | (flips >> 2 & 1U) << 29;
}

std::vector<std::uint32_t> decodeLayerData(const nlohmann::json& data, const std::string& encoding,
                                           const std::string& compression, std::size_t count) {
    std::vector<std::uint32_t> gids;
    if (data.is_array()) {
        for (const nlohmann::json& gid : data)
            gids.push_back(static_cast<std::uint32_t>(map_json::toDouble(gid, "data", 0, 0xFFFF'FFFF)));
    } else if (data.is_string() && encoding == "csv") {
        gids = parseGidCsv(data.get_ref<const std::string&>());
    } else if (data.is_string() && encoding == "base64") {
        std::string bytes = decodeBase64Tiles(data.get<std::string>());
        if (!compression.empty())
            bytes = decompress(std::move(bytes), compression, count * 4);
        gids.resize(bytes.size() / 4);
        for (std::size_t offset = 0; offset < gids.size() * 4; ++offset)
            gids[offset / 4] |= std::uint32_t{static_cast<unsigned char>(bytes[offset])} << (offset % 4 * 8);
    } else {
        throw MapFormatError{std::format("its tile data uses the unsupported encoding \"{}\"", encoding)};
    }
    if (gids.size() != count)
        throw MapFormatError{std::format("it holds {} tile numbers, but has {} cells", gids.size(), count)};
    return gids;
}

} // namespace warren
