#include "core/scene/procedural/wall_geometry.h"

#include <algorithm>

namespace warren {

MeshRef buildDoorFrame(Vec2 size, const WallStyle& style) {
    const auto wallThickness = static_cast<float>(style.wallThickness);
    const float outer = size.x / 2 - wallThickness * 0.1F;
    const float inner = size.x / 2 - wallThickness * 1.2F;
    const float depth = wallThickness * 1.4F;
    const float lintelY = size.y - wallThickness * 0.2F;
    const float top = size.y + static_cast<float>(style.slabThickness) * 0.4F +
                      std::min(wallThickness, std::max(0.0F, size.y - 2.6F));
    MeshBuilder builder;
    builder.setMaterial(style.trim)
        .addBox({{-outer, 0, -depth}, {-inner, lintelY, depth}})
        .addBox({{inner, 0, -depth}, {outer, lintelY, depth}})
        .addBox({{-outer, lintelY, -depth}, {outer, top, depth}})
        .addFace({{-inner, 0, -depth}, {inner, 0.012F, depth}}, Face::PlusY);
    builder.setMaterial(style.accent);
    for (const float sign : {-1.0F, 1.0F})
        builder.addBoxAtBase({sign * (inner + outer) / 2, lintelY * 0.15F, 0},
                             {wallThickness * 0.35F, lintelY * 0.75F, depth * 2.1F});
    return builder.finishMesh("door frame");
}

MeshRef buildLockedGate(Vec2 size, const MaterialRef& material) {
    const int barCount = std::clamp(static_cast<int>(size.x / 0.28F), 2, 64);
    MeshBuilder builder;
    builder.setMaterial(material);
    for (int bar = 1; bar < barCount; ++bar)
        builder.addBoxAtBase({size.x * (static_cast<float>(bar) / static_cast<float>(barCount) - 0.5F), 0, 0},
                             {0.06F, size.y, 0.06F});
    for (const float fraction : {0.15F, 0.45F, 0.85F})
        builder.addBoxAtBase({0, size.y * fraction, 0}, {size.x * 0.95F, 0.1F, 0.1F});
    return builder.finishMesh("locked gate");
}

MeshRef buildCap(Face face, float left, float right, float height, const WallStyle& style) {
    const auto slabThickness = static_cast<float>(style.slabThickness);
    const auto wallThickness = static_cast<float>(style.wallThickness);
    MeshBuilder builder;
    if (getAxis(face) != 1) {
        const Aabb3f panel{{left, 0, 0}, {right, height, wallThickness}};
        addWallFace(builder, panel, Face::PlusZ, style);
        builder.setMaterial(style.ceiling).addFace(panel, Face::MinusZ);
        for (const Face edge : {Face::PlusX, Face::MinusX, Face::PlusY})
            builder.setMaterial(style.trim).addFace(panel, edge);
    } else {
        const bool isFloor = face == Face::MinusY;
        const Aabb3f hatch{{left, wallThickness, slabThickness * (isFloor ? -0.7F : 0.85F)},
                           {right, height - wallThickness, isFloor ? 0 : slabThickness}};
        builder.setMaterial(isFloor ? style.floor : style.ceiling).addBox(hatch);
    }
    return builder.finishMesh("cap");
}

} // namespace warren
