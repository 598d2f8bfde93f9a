#include "core/formats/map_read_context.h"

#include "core/base/diagnostic.h"
#include "core/base/limits.h"
#include "core/base/strings.h"
#include "core/io/file_io.h"

#include <utility>

namespace warren {

void ResourceBudget::consume(std::int64_t amount) {
    consumed_ += amount;
    if (consumed_ > limit_)
        throw MapFormatError{std::format("it has more than the limit of {} {}", limit_, unitName_), true};
}

std::string MapReadContext::readText(const std::filesystem::path& file) {
    result.accessedPaths.push_back(file);
    std::string bytes = readFile(file, limits::mapBytes);
    byteBudget_.consume(std::ssize(bytes));
    return bytes;
}

MapImageRef MapReadContext::loadImage(const std::string& utf8Path) {
    MapImageRef& image = images_[utf8Path];
    if (image)
        return image;
    const std::filesystem::path file = result.accessedPaths.emplace_back(pathFromUtf8(utf8Path));
    std::string bytes;
    try {
        bytes = readFile(file, limits::mapImageBytes - imageBytes_);
        imageBytes_ += bytes.size();
        if (!isDecodableImage(bytes))
            result.warnings.push_back(std::format("{} is not in a supported image format.", utf8Path));
    } catch (const InputError& error) {
        result.warnings.push_back(std::format("{}, so its tiles are not shown.", error.what()));
    }
    return image = std::make_shared<MapImage>(file, std::move(bytes));
}

void MapReadContext::recordMissingTile(const Tileset* tileset, const std::string& layerName, Int2 cell) {
    if (missingTileCount_++ == 0)
        firstMissingTile_ = std::format(
            "at {}, {} in the layer \"{}\", {}", cell.x, cell.y, layerName,
            tileset ? std::format("is past the end of {}, which has only {}", tileset->name, tileset->tileCount)
                    : "has no tileset");
}

void MapReadContext::reportMissingTiles(const std::string& mapName) {
    if (const std::int64_t missingCount = std::exchange(missingTileCount_, 0); missingCount > 0)
        result.warnings.push_back(std::format("{}: skipped {} not found in any tileset. The first, {}.", mapName,
                                              formatCount(missingCount, "tile"), firstMissingTile_));
}

void checkRoomSize(Int2 size, Int2 tileSize) {
    if (std::max(size.x, size.y) > limits::cellCoordinate || std::int64_t{size.x} * size.y > limits::roomMapCells)
        throw MapFormatError{std::format("it is {} by {} tiles, and a room may have at most {} a side and {} in all",
                                         size.x, size.y, limits::cellCoordinate, limits::roomMapCells)};
    if (glm::any(glm::lessThan(glm::min(size, tileSize), Int2{1})))
        throw MapFormatError{"its size in tiles and its tile size must be at least 1 by 1"};
}

void checkNestingDepth(int depth) {
    if (depth > limits::mapNestingDepth)
        throw MapFormatError{std::format("it is nested more than {} deep", limits::mapNestingDepth)};
}

} // namespace warren
