#include "core/runtime/game_pack.h"

#include "core/base/limits.h"
#include "core/base/random.h"
#include "core/model/project.h"
#include "core/runtime/byte_io.h"
#include "core/terrain/terrain.h"

#include <format>

namespace warren {
namespace {

// The signature is followed by little-endian uint64s: the format, the hash and each section's size. Format 1 has the
// project and meshes. Format 2 adds images, each as recipe index, width, depth and 16-bit pixels.
constexpr std::string_view packSignature = "WARRENPK";
constexpr std::uint64_t latestPackFormat = 2;
constexpr const char* truncatedPackMessage = "The game pack is truncated.";

std::uint64_t hashPackSections(const GamePack& pack) {
    const std::uint64_t hash = deriveSeed(hashBytes(pack.projectJson), hashBytes(pack.meshes));
    return pack.heightImages.empty() ? hash : deriveSeed(hash, hashBytes(pack.heightImages));
}

} // namespace

std::string serializeGamePack(std::string_view projectJson, std::string_view meshes, std::string_view heightImages) {
    std::string bytes(packSignature);
    const std::uint64_t format = heightImages.empty() ? 1 : latestPackFormat;
    const std::uint64_t hash = hashPackSections({projectJson, meshes, heightImages});
    appendLittleEndian<std::uint64_t>(bytes, format, hash, projectJson.size(), meshes.size());
    if (!heightImages.empty())
        appendLittleEndian<std::uint64_t>(bytes, heightImages.size());
    return bytes.append(projectJson).append(meshes).append(heightImages);
}

GamePack parseGamePack(std::string_view bytes) {
    if (!bytes.starts_with(packSignature))
        return {.projectJson = bytes, .hash = hashPackSections({bytes})};
    ByteReader reader{bytes.substr(packSignature.size()), truncatedPackMessage};
    const std::uint64_t format = reader.readUint64();
    if (format < 1 || format > latestPackFormat)
        throw InputError(std::format("The game pack has format {}, and this version of Warren reads up to format {}.",
                                     format, latestPackFormat));
    const std::uint64_t hash = reader.readUint64();
    const std::array sizes{reader.readUint64(), reader.readUint64(), format == 1 ? 0 : reader.readUint64()};
    const GamePack pack{reader.readBytes(sizes[0]), reader.readBytes(sizes[1]), reader.readBytes(sizes[2]), hash};
    if (!reader.remaining.empty())
        throw InputError("The game pack has trailing bytes.");
    if (hashPackSections(pack) != pack.hash)
        throw InputError("The game pack is corrupt: its content does not match its hash.");
    return pack;
}

std::string packHeightImages(const Project& project) {
    std::string bytes;
    for (std::size_t recipe = 0; recipe < project.recipes.size(); ++recipe) {
        const HeightImage* image = project.recipes[recipe]->terrainSettings.heightImage.get();
        if (!image || !usesHeightImage(*project.recipes[recipe]))
            continue;
        appendLittleEndian<std::uint64_t>(bytes, recipe, image->size.x, image->size.y);
        bytes += viewAsBytes(image->pixels);
    }
    return bytes;
}

void unpackHeightImages(std::string_view heightImages, Project& project) {
    for (ByteReader reader{heightImages, truncatedPackMessage}; !reader.remaining.empty();) {
        const std::uint64_t recipe = reader.readUint64();
        const std::uint64_t width = reader.readUint64();
        const std::uint64_t depth = reader.readUint64();
        if (recipe >= project.recipes.size() || std::max(width - 1, depth - 1) > limits::samplesPerAxis)
            throw InputError("The game pack is corrupt: a height image has an invalid recipe index or size.");
        const std::string_view pixels = reader.readBytes(2 * width * depth);
        HeightImage image{Int2(width, depth), std::vector<std::uint16_t>(pixels.size() / 2)};
        std::memcpy(image.pixels.data(), pixels.data(), pixels.size());
        project.recipes[static_cast<std::size_t>(recipe)].edit().terrainSettings.heightImage =
            std::make_shared<const HeightImage>(std::move(image));
    }
}

} // namespace warren
