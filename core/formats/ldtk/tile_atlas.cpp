#include "core/formats/ldtk/tile_atlas.h"

#include "core/base/diagnostic.h"
#include "core/tilemap/map_canvas.h"

namespace warren {
namespace {

constexpr int atlasWidth = 1024;
constexpr int maxAtlasHeight = 16'384;

} // namespace

TileAtlas::TileAtlas(int gridSize)
    : tileset_{.tileSize = Int2{gridSize}, .columnCount = std::max(atlasWidth / gridSize, 1)} {}

void TileAtlas::repackTile(const MapTile& tile, std::vector<MapTile>& converted) {
    const Int2 gridSize = tileset_.tileSize;
    const Int2 partCounts = (tile.getSize() + gridSize - 1) / gridSize;
    const std::uint8_t bakedFlips = tile.getSize() == gridSize ? tile.flips & FlipDiagonal : tile.flips;
    const auto [entry, isNew] = firstSlotByTile_.try_emplace({tile.tileset, tile.id, bakedFlips}, slots_.size());
    if (isNew && (std::ssize(slots_) + std::int64_t{partCounts.x} * partCounts.y) / tileset_.columnCount * gridSize.y >=
                     maxAtlasHeight)
        throw JobError("The level has too many different tiles for one LDtk tileset. Export it to Tiled instead.");
    for (int part = 0; part < partCounts.x * partCounts.y; ++part) {
        const Int2 offset = Int2(part % partCounts.x, part / partCounts.x) * gridSize;
        if (isNew)
            slots_.push_back({tile.tileset, tile.id, bakedFlips, 255, -offset});
        converted.push_back({&tileset_, entry->second + part, static_cast<std::uint8_t>(tile.flips ^ bakedFlips),
                             tile.alpha, tile.position + offset,
                             pixelToCell(tile.position + offset + gridSize / 2, gridSize)});
    }
}

Image TileAtlas::renderImage() const {
    const Int2 gridSize = tileset_.tileSize;
    const int rowCount =
        std::max((static_cast<int>(slots_.size()) + tileset_.columnCount - 1) / tileset_.columnCount, 1);
    MapCanvas atlas(gridSize * Int2(tileset_.columnCount, rowCount));
    for (int slot = 0; slot < std::ssize(slots_); ++slot) {
        MapCanvas canvas(gridSize);
        canvas.draw(slots_[slot]);
        atlas.blitImage(canvas.image, tileset_.getTileOrigin(slot));
    }
    return std::move(atlas.image);
}

ObjectAtlas::Region ObjectAtlas::getOrAddRegion(const MapObject& object) {
    // The entity stretches its image, so the object's size matters only if the rotation is not a multiple of 90.
    MapObject sprite{.size = object.size, .rotation = object.rotation, .tile = object.tile};
    const MapTile& tile = *object.tile;
    if (std::fmod(object.rotation, 90) == 0)
        sprite.size = tile.getSize();
    const auto [entry, isNew] =
        regions_.try_emplace({tile.tileset, tile.id, tile.flips, sprite.rotation, sprite.size.x, sprite.size.y});
    if (!isNew)
        return entry->second;
    const Aabb2d bounds = sprite.getBounds();
    const Real2 pixelSize = glm::max(bounds.max - bounds.min, 1.0);
    const double scale = std::min(1.0, atlasWidth / std::max(pixelSize.x, pixelSize.y));
    MapCanvas canvas(glm::max(Int2(glm::round(pixelSize * scale)), 1));
    canvas.origin = bounds.min;
    canvas.scale = scale;
    canvas.draw(sprite);
    const Int2 paddedSize = (canvas.image.size + gridSize_ - 1) / gridSize_ * gridSize_;
    if (cursor_.x + paddedSize.x > 2 * atlasWidth)
        cursor_ = {0, size_.y};
    entry->second = {cursor_, canvas.image.size};
    size_ = glm::max(size_, cursor_ + paddedSize);
    if (size_.y > maxAtlasHeight)
        throw JobError("The level's objects have too many images for one LDtk tileset. Export it to Tiled instead.");
    images_.emplace_back(cursor_, std::move(canvas.image));
    cursor_.x += paddedSize.x;
    return entry->second;
}

Image ObjectAtlas::renderImage() const {
    MapCanvas atlas(size_);
    for (const auto& [position, image] : images_)
        atlas.blitImage(image, position);
    return std::move(atlas.image);
}

} // namespace warren
