#include "core/scene/procedural/wall_geometry.h"

#include <algorithm>
#include <cmath>

namespace warren {

WallDimensions::WallDimensions(Real3 size)
    : cellSize(size), wallThickness(std::min(0.15, std::min(cellSize.x, cellSize.z) * 0.075)),
      slabThickness(std::min(0.1, cellSize.y / 20)) {}

double WallDimensions::getDoorHeight(int heightInCells) const {
    constexpr double defaultDoorHeight = 2.6;
    const double socketHeight = heightInCells * cellSize.y;
    return std::max(0.7 * socketHeight, std::min(socketHeight - 1.5 * slabThickness, defaultDoorHeight));
}

void addWallFace(MeshBuilder& builder, const Aabb3f& box, Face face, const WallStyle& style) {
    float currentY = box.min.y;
    const auto addBand = [&](double height, const MaterialRef& material) {
        Aabb3f band = box;
        band.min.y = currentY;
        band.max.y = std::min(static_cast<float>(height), box.max.y);
        if (band.max.y <= currentY + 1e-4F)
            return;
        builder.setMaterial(material).addFace(band, face);
        currentY = band.max.y;
    };
    // A storey spans several cells if the cell height is below `minStoreyHeight`.
    constexpr double minStoreyHeight = 2.5;
    constexpr int maxBandedStoreys = 16;
    const double storeyHeight = style.cellSize.y * std::ceil(minStoreyHeight / style.cellSize.y);
    const double firstBase = std::floor(box.min.y / storeyHeight + 1e-4) * storeyHeight;
    for (int index = 0; index < maxBandedStoreys && currentY < box.max.y - 1e-4F; ++index) {
        const double base = firstBase + index * storeyHeight;
        addBand(base, style.wall);
        addBand(base + 0.25, style.trim);
        addBand(base + 1.1, style.wall);
        addBand(base + 1.28, style.accent);
        addBand(base + storeyHeight, style.wall);
    }
    addBand(box.max.y, style.wall);
}

void addWallBox(MeshBuilder& builder, const Aabb3f& box, const WallStyle& style) {
    for (const Face face : allFaces)
        if (getAxis(face) == 1)
            builder.setMaterial(style.trim).addFace(box, face);
        else
            addWallFace(builder, box, face, style);
}

} // namespace warren
