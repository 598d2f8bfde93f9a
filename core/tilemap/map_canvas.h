#pragma once

#include "core/tilemap/tile_map.h"

namespace warren {

/// RGBA render target for tile maps, with nearest-neighbour sampling.
struct MapCanvas {
    /// The canvas is initially transparent.
    explicit MapCanvas(Int2 size);

    Image image;
    /// Map pixel at the image's top left corner.
    Real2 origin{0};
    /// Image pixels per map pixel.
    double scale = 1;

    /// `colour` is "#rrggbb" or "#aarrggbb".
    void fillRect(Real2 position, Real2 size, std::string_view colour);
    void draw(const MapTile& tile, Real2 offset = Real2{0}, double opacity = 1);
    /// Draws only tile objects.
    void draw(const MapObject& object, Real2 offset = Real2{0}, double opacity = 1);
    /// Copies RGBA pixels without blending. `source` must fit in the image at `position`.
    void blitImage(const Image& source, Int2 position);
    /// Draws the background and the visible layers.
    void draw(const TileMap& map, Real2 offset);
};

} // namespace warren
