#include "core/tilemap/map_canvas.h"

#include "core/geometry/colour.h"

#include <algorithm>
#include <cstring>
#include <utility>

namespace warren {
namespace {

using Rgba = glm::u8vec4;

/// Reads the last six digits of `colour`, ignoring its alpha.
Rgba parseRgba(std::string_view colour) {
    const std::string digits(colour.substr(colour.size() - std::min<std::size_t>(colour.size(), 6)));
    return {glm::round(linearToSrgb(parseHexColour('#' + digits, Vec3{0})) * 255.0F), 255};
}

auto* getRgbaPixel(auto& image, Int2 position) {
    return image.bytes.data() + 4 * (static_cast<std::size_t>(position.y) * image.size.x + position.x);
}

Int2 clampToImage(const Image& image, Real2 position) {
    return glm::clamp(position, Real2{0}, Real2(image.size));
}

struct Sprite {
    const Image* image = nullptr;
    Int2 origin{0};
    Int2 size{0};
};

Sprite getSprite(const MapTile& tile) {
    const Tileset& tileset = *tile.tileset;
    if (tileset.image && tile.id / std::max(tileset.columnCount, 1) <= tileset.imageSize.y / tileset.tileSize.y)
        return {&tileset.image->getDecodedImage(), tileset.getTileOrigin(tile.id), tileset.tileSize};
    const auto entry = tileset.entries.find(tile.id);
    if (tileset.image || entry == tileset.entries.end() || !entry->second.image)
        return {};
    return {&entry->second.image->getDecodedImage(), entry->second.origin, entry->second.size};
}

void blendPixel(std::uint8_t* destination, const std::uint8_t* source, int alpha) {
    if (alpha == 255) {
        std::memcpy(destination, source, 4);
        return;
    }
    const int keptAlpha = destination[3] * (255 - alpha) / 255;
    for (int channel = 0; channel < 3; ++channel)
        destination[channel] = (source[channel] * alpha + destination[channel] * keptAlpha) / (alpha + keptAlpha);
    destination[3] = alpha + keptAlpha;
}

/// Maps `tile` onto the parallelogram spanned by `xEdge` and `yEdge` from its top left corner `position`.
void drawTileAffine(MapCanvas& canvas, const MapTile& tile, Real2 position, Real2 xEdge, Real2 yEdge, double opacity) {
    position = (position - canvas.origin) * canvas.scale;
    glm::dmat2 edges(xEdge * canvas.scale, yEdge * canvas.scale);
    const Int2 first = clampToImage(canvas.image, position + glm::min(edges[0], 0.0) + glm::min(edges[1], 0.0));
    const Int2 end = clampToImage(canvas.image, position + glm::max(edges[0], 0.0) + glm::max(edges[1], 0.0) + 0.5);
    if (first.x >= end.x || first.y >= end.y || glm::determinant(edges) == 0)
        return;
    const Sprite sprite = getSprite(tile);
    if (!sprite.image)
        return;
    for (const int axis : {0, 1})
        if ((tile.flips & (axis == 0 ? FlipX : FlipY)) != 0)
            position += std::exchange(edges[axis], -edges[axis]);
    if ((tile.flips & FlipDiagonal) != 0)
        std::swap(edges[0], edges[1]);
    const glm::dmat2 toSprite = glm::dmat2(sprite.size.x, 0, 0, sprite.size.y) * glm::inverse(edges);
    const Real2 spriteSize(glm::min(sprite.size, sprite.image->size - sprite.origin));
    const int tileAlpha = static_cast<int>(std::clamp(opacity, 0.0, 1.0) * tile.alpha);
    const bool hasColourKey = !tile.tileset->transparentColour.empty();
    const Rgba colourKey = hasColourKey ? parseRgba(tile.tileset->transparentColour) : Rgba{0};
    for (int y = first.y; y < end.y; ++y) {
        Real2 spritePosition = toSprite * (Real2(first.x, y) + 0.500001 - position);
        std::uint8_t* destination = getRgbaPixel(canvas.image, {first.x, y});
        for (int x = first.x; x < end.x; ++x, destination += 4, spritePosition += toSprite[0]) {
            if (spritePosition.x < 0 || spritePosition.y < 0 || spritePosition.x >= spriteSize.x ||
                spritePosition.y >= spriteSize.y)
                continue;
            const std::uint8_t* source = getRgbaPixel(*sprite.image, sprite.origin + Int2(spritePosition));
            const int alpha = source[3] * tileAlpha / 255;
            if (alpha > 0 && !(hasColourKey && std::memcmp(source, &colourKey, 3) == 0))
                blendPixel(destination, source, alpha);
        }
    }
}

void drawMapLayers(MapCanvas& canvas, const std::vector<MapLayer>& layers, Real2 offset, double opacity) {
    for (const MapLayer& layer : layers) {
        if (!layer.visible)
            continue;
        const Real2 layerOffset = offset + layer.offset;
        const double layerOpacity = opacity * layer.opacity;
        if (layer.usesSwatches())
            for (const MapTile& tile : layer.makeSwatchTiles())
                canvas.draw(tile, layerOffset, layerOpacity);
        for (const MapTile& tile : layer.tiles)
            canvas.draw(tile, layerOffset, layerOpacity);
        for (const MapObject& object : layer.objects)
            if (object.visible)
                canvas.draw(object, layerOffset, layerOpacity);
        drawMapLayers(canvas, layer.layers, layerOffset, layerOpacity);
    }
}

} // namespace

MapCanvas::MapCanvas(Int2 size) : image{size, 4, std::vector<std::uint8_t>(std::size_t{4} * size.x * size.y)} {}

void MapCanvas::fillRect(Real2 position, Real2 size, std::string_view colour) {
    const Rgba rgba = parseRgba(colour);
    const Int2 first = clampToImage(image, (position - origin) * scale + 0.5);
    const Int2 end = clampToImage(image, (position + size - origin) * scale + 0.5);
    for (int y = first.y; y < end.y; ++y)
        for (int x = first.x; x < end.x; ++x)
            std::memcpy(getRgbaPixel(image, {x, y}), &rgba, 4);
}

void MapCanvas::draw(const MapTile& tile, Real2 offset, double opacity) {
    const Real2 size(tile.getSize());
    drawTileAffine(*this, tile, Real2(tile.position) + offset, {size.x, 0}, {0, size.y}, opacity);
}

void MapCanvas::draw(const MapObject& object, Real2 offset, double opacity) {
    if (!object.tile || !object.points.empty())
        return;
    const std::vector<Real2> corners = object.getOutline();
    drawTileAffine(*this, *object.tile, corners[0] + offset, corners[1] - corners[0], corners[3] - corners[0], opacity);
}

void MapCanvas::blitImage(const Image& source, Int2 position) {
    for (int y = 0; y < source.size.y; ++y)
        std::copy_n(getRgbaPixel(source, {0, y}), 4 * source.size.x, getRgbaPixel(image, position + Int2(0, y)));
}

void MapCanvas::draw(const TileMap& map, Real2 offset) {
    if (!map.backgroundColour.empty())
        fillRect(offset, map.getPixelSize(), map.backgroundColour);
    drawMapLayers(*this, map.layers, offset, 1);
}

} // namespace warren
