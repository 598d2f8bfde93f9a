#pragma once

#include "core/tilemap/tile_map.h"

namespace warren {

/// Repacks tiles for LDtk, whose layers require unrotated square tiles of one size from one image.
class TileAtlas {
public:
    explicit TileAtlas(int gridSize);

    /// Appends the atlas tiles that reproduce `tile` to `converted`. Throws JobError if the atlas is full.
    void repackTile(const MapTile& tile, std::vector<MapTile>& converted);
    Image renderImage() const;

private:
    Tileset tileset_;
    /// The source tile of each slot; its `position` moves the slot's region to the origin.
    std::vector<MapTile> slots_;
    std::map<std::tuple<const Tileset*, int, int>, int> firstSlotByTile_;
};

/// Packs the images of Tiled tile objects with flips and rotation baked in, which LDtk entities do not support.
class ObjectAtlas {
public:
    explicit ObjectAtlas(int gridSize) : gridSize_(gridSize) {}

    struct Region {
        Int2 position{0};
        Int2 size{0};
    };
    /// `object.tile` must be set. Throws JobError if the atlas is full.
    Region getOrAddRegion(const MapObject& object);
    Image renderImage() const;

private:
    int gridSize_;
    Int2 size_{0};
    Int2 cursor_{0};
    std::map<std::tuple<const Tileset*, int, int, double, double, double>, Region> regions_;
    std::vector<std::pair<Int2, Image>> images_;
};

} // namespace warren
