#include "core/model/room.h"
#include "core/scene/procedural/room_shell.h"

#include <algorithm>
#include <cmath>

namespace warren {
namespace {

void addPillar(MeshBuilder& builder, Vec3 size, const WallStyle& style) {
    const float capHeight = std::min(0.3F, size.y / 4);
    const Vec3 shaftInset{size.x * 0.1F, capHeight, size.z * 0.1F};
    addWallBox(builder, {shaftInset, size - shaftInset}, style);
    builder.setMaterial(style.trim)
        .addBox({Vec3{0}, {size.x, capHeight, size.z}})
        .addBox({{0, size.y - capHeight, 0}, size});
}

void addPlatform(MeshBuilder& builder, Vec3 size, const WallStyle& style) {
    const float rimY = size.y - std::min(0.08F, size.y / 2);
    builder.setMaterial(style.floor).addFace({Vec3{0}, size}, Face::PlusY);
    builder.setMaterial(style.trim).addFace({Vec3{0}, size}, Face::MinusY);
    for (const Face face : {Face::PlusX, Face::MinusX, Face::PlusZ, Face::MinusZ}) {
        builder.setMaterial(style.trim).addFace({Vec3{0}, {size.x, rimY, size.z}}, face);
        builder.setMaterial(style.accent).addFace({{0, rimY, 0}, size}, face);
    }
}

// Stairs and ramps are built ascending along +z, then rotated.
void addStairs(MeshBuilder& builder, Vec3 size, const WallStyle& style) {
    constexpr float maxRiserHeight = 0.2F;
    const int stepCount = std::clamp(static_cast<int>(std::ceil(size.y / maxRiserHeight - 1e-3F)), 1, 1000);
    const Vec3 stepSize = size / static_cast<float>(stepCount);
    for (int index = 0; index < stepCount; ++index) {
        const float front = stepSize.z * static_cast<float>(index);
        const float top = stepSize.y * static_cast<float>(index + 1);
        const float nosingEnd = front + stepSize.z * 0.15F;
        const Aabb3f column{{0, 0, front}, {size.x, top, front + stepSize.z}};
        builder.setMaterial(style.wall).addFace(column, Face::PlusX).addFace(column, Face::MinusX);
        builder.setMaterial(style.trim).addFace({{0, top - stepSize.y, front}, column.max}, Face::MinusZ);
        builder.setMaterial(style.accent).addFace({column.min, {size.x, top, nosingEnd}}, Face::PlusY);
        builder.setMaterial(style.floor).addFace({{0, 0, nosingEnd}, column.max}, Face::PlusY);
    }
}

void addRamp(MeshBuilder& builder, Vec3 size, const WallStyle& style) {
    const Vec3 bottomCorner{size.x, 0, 0};
    const Vec3 topCorner{0, size.y, size.z};
    builder.setMaterial(style.floor).addPolygon({Vec3{0}, topCorner, size, bottomCorner});
    builder.setMaterial(style.wall)
        .addPolygon({Vec3{0}, {0, 0, size.z}, topCorner})
        .addPolygon({bottomCorner, size, {size.x, 0, size.z}});
}

void addStairsOrRamp(MeshBuilder& builder, const Structure& structure, Vec3 size, const WallStyle& style) {
    const bool alongX = getAxis(structure.riseDirection) == 0;
    const Vec3 localSize = alongX ? Vec3{size.z, size.y, size.x} : size;
    MeshBuilder localBuilder;
    if (structure.kind == StructureKind::Stairs)
        addStairs(localBuilder, localSize, style);
    else
        addRamp(localBuilder, localSize, style);
    localBuilder.setMaterial(style.wall).addFace({Vec3{0}, localSize}, Face::PlusZ);
    localBuilder.setMaterial(style.trim).addFace({Vec3{0}, localSize}, Face::MinusY);
    const float yaw = (alongX ? 90.0F : 0.0F) + (isPositive(structure.riseDirection) ? 0.0F : 180.0F);
    builder.append(*localBuilder.finishMesh({}),
                   makeYawTransform(size / 2.0F, yaw) * makeYawTransform(-localSize / 2.0F));
}

} // namespace

MeshRef buildStructureMesh(const Structure& structure, const WallStyle& style) {
    Vec3 size(structure.size * style.cellSize);
    const double top = structure.position.y + structure.size.y;
    // Shorten a full-height wall, which would otherwise show through the floor of the room above.
    if (structure.kind <= StructureKind::Pillar && top == std::round(top) && size.y > 2 * style.slabThickness)
        size.y -= static_cast<float>(style.slabThickness);
    MeshBuilder builder;
    if (structure.kind == StructureKind::Wall)
        addWallBox(builder, {Vec3{0}, size}, style);
    else if (structure.kind == StructureKind::Pillar)
        addPillar(builder, size, style);
    else if (structure.kind == StructureKind::Platform)
        addPlatform(builder, size, style);
    else
        addStairsOrRamp(builder, structure, size, style);
    constexpr std::array namesByKind{"wall", "pillar", "platform", "stairs", "ramp"};
    return builder.finishMesh(namesByKind[static_cast<int>(structure.kind)]);
}

} // namespace warren
