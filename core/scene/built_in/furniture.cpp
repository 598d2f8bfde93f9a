#include "core/scene/built_in/piece_factory.h"

namespace warren {
namespace {

void addLegs(MeshBuilder& mesh, Vec2 halfExtent, float height, float thickness, Vec3 base = Vec3{0}) {
    for (const float x : {-halfExtent.x, halfExtent.x})
        for (const float z : {-halfExtent.y, halfExtent.y})
            mesh.addBoxAtBase(base + Vec3{x, 0, z}, {thickness, height, thickness});
}

} // namespace

void PieceFactory::addCrate(MeshBuilder& mesh, Vec3 base, float size, const MaterialRef& material) const {
    mesh.setMaterial(material)
        .addBoxAtBase(base + Vec3{0, 0.01, 0}, Vec3{size * 0.94F, size - 0.02F, size * 0.94F})
        .setMaterial(dark_);
    addLegs(mesh, Vec2{size * 0.45F}, size, size * 0.1F, base);
    mesh.addBoxAtBase(base + Vec3{0, size * 0.45F, 0}, {size * 0.97F, size * 0.1F, size * 0.97F});
}

void PieceFactory::addBarrel(MeshBuilder& mesh, Vec3 base, const MaterialRef& material) const {
    mesh.setMaterial(material).addCylinder(base, base + Vec3{0, 0.95, 0}, 0.31F).setMaterial(dark_);
    for (const float height : {0.25F, 0.65F})
        mesh.addCylinder(base + Vec3{0, height, 0}, base + Vec3{0, height + 0.05F, 0}, 0.33F);
}

void PieceFactory::addBedFrame(MeshBuilder& mesh, float height, const MaterialRef& blanketMaterial) const {
    mesh.setMaterial(steel_).addBoxAtBase({0, height, 0}, {0.9, 0.08, 2});
    mesh.setMaterial(blanketMaterial).addBoxAtBase({0, height + 0.08F, 0.22}, {0.84, 0.14, 1.5});
    mesh.setMaterial(white_).addBoxAtBase({0, height + 0.08F, -0.74}, {0.8, 0.17, 0.42});
}

void PieceFactory::addStoragePieces() {
    builders_["box"].setMaterial(stone_).addBoxAtBase(Vec3{0}, Vec3{0.8F});
    addBarrel(builders_["barrel"], Vec3{0}, red_);
    addCrate(builders_["crate"], Vec3{0}, 0.9F, wood_);

    MeshBuilder& crateStack = builders_["crate_stack"];
    addCrate(crateStack, {-0.47, 0, 0}, 0.9F, wood_);
    addCrate(crateStack, {0.47, 0, 0.04}, 0.9F, olive_);
    addCrate(crateStack, {-0.15, 0.9, 0}, 0.75F, wood_);

    MeshBuilder& barrels = builders_["barrels"];
    addBarrel(barrels, {-0.34, 0, -0.25}, blue_);
    addBarrel(barrels, {0.34, 0, -0.25}, yellow_);
    addBarrel(barrels, {0, 0, 0.33}, blue_);

    MeshBuilder& container = builders_["container"];
    container.setMaterial(getBuiltInMaterial("ribs", "#c8562e"))
        .addBoxAtBase({0, 0.03, 0}, {3.5, 1.94, 1.7})
        .setMaterial(dark_);
    addLegs(container, {1.72, 0.82}, 2, 0.14F);

    MeshBuilder& lockers = builders_["lockers"];
    lockers.setMaterial(dark_).addBoxAtBase({0, 0, 0}, {1.5, 1.9, 0.46});
    for (const float x : {-0.49F, 0.0F, 0.49F}) {
        lockers.setMaterial(blue_).addBoxAtBase({x, 0.1, 0.23}, {0.44, 1.74, 0.04});
        lockers.setMaterial(white_).addBoxAtBase({x, 1.5, 0.25}, {0.24, 0.1, 0.02});
    }

    MeshBuilder& shelf = builders_["shelf"];
    addLegs(shelf.setMaterial(dark_), {0.87, 0.27}, 2, 0.06F);
    for (const float height : {0.15F, 0.8F, 1.45F})
        shelf.setMaterial(steel_).addBoxAtBase({0, height, 0}, {1.78, 0.05, 0.58});
    shelf.setMaterial(wood_)
        .addBoxAtBase({-0.4, 0.2, 0}, {0.7, 0.42, 0.45})
        .addBoxAtBase({0.45, 1.5, 0}, {0.55, 0.38, 0.42});
    shelf.setMaterial(olive_)
        .addBoxAtBase({0.35, 0.85, 0}, {0.8, 0.35, 0.44})
        .addBoxAtBase({-0.5, 1.5, 0}, {0.4, 0.28, 0.4});

    MeshBuilder& pallet = builders_["pallet"];
    pallet.setMaterial(wood_).addBoxAtBase({0, 0, 0}, {1.2, 0.14, 1});
    pallet.setMaterial(white_)
        .addBoxAtBase({-0.28, 0.14, 0}, {0.52, 0.5, 0.9})
        .addBoxAtBase({0.28, 0.14, 0.1}, {0.52, 0.36, 0.66});
}

void PieceFactory::addFurniturePieces() {
    MeshBuilder& table = builders_["table"];
    table.setMaterial(white_).addBoxAtBase({0, 0.72, 0}, {1.8, 0.06, 0.9});
    addLegs(table.setMaterial(dark_), {0.8, 0.36}, 0.72F, 0.07F);

    MeshBuilder& desk = builders_["desk"];
    desk.setMaterial(wood_).addBoxAtBase({0, 0.72, 0}, {1.6, 0.06, 0.75});
    desk.setMaterial(steel_)
        .addBoxAtBase({-0.56, 0, 0}, {0.42, 0.72, 0.68})
        .addBoxAtBase({0.74, 0, 0}, {0.06, 0.72, 0.68});
    desk.setMaterial(dark_)
        .addBoxAtBase({0.1, 0.78, -0.2}, {0.66, 0.46, 0.06})
        .addBoxAtBase({0.1, 0.78, 0.14}, {0.5, 0.03, 0.17});
    desk.setMaterial(screen_).addBoxAtBase({0.1, 0.86, -0.165}, {0.58, 0.34, 0.01});

    MeshBuilder& chair = builders_["chair"];
    chair.setMaterial(red_)
        .addBoxAtBase({0, 0.42, 0}, {0.46, 0.07, 0.46})
        .addBoxAtBase({0, 0.49, -0.2}, {0.46, 0.45, 0.06});
    addLegs(chair.setMaterial(dark_), {0.19, 0.19}, 0.42F, 0.04F);

    MeshBuilder& bench = builders_["bench"];
    bench.setMaterial(wood_).addBoxAtBase({0, 0.42, 0}, {1.7, 0.07, 0.4});
    bench.setMaterial(dark_)
        .addBoxAtBase({-0.7, 0, 0}, {0.07, 0.42, 0.34})
        .addBoxAtBase({0.7, 0, 0}, {0.07, 0.42, 0.34});

    MeshBuilder& bed = builders_["bed"];
    addBedFrame(bed, 0.5F, blue_);
    addLegs(bed.setMaterial(steel_), {0.43, 0.98}, 0.85F, 0.06F);

    MeshBuilder& bunk = builders_["bunk"];
    addBedFrame(bunk, 0.35F, olive_);
    addBedFrame(bunk, 1.35F, olive_);
    addLegs(bunk.setMaterial(dark_), {0.44, 0.99}, 1.8F, 0.07F);

    MeshBuilder& counter = builders_["counter"];
    counter.setMaterial(white_).addBoxAtBase({0, 0, 0}, {1.9, 0.86, 0.66});
    counter.setMaterial(dark_)
        .addBoxAtBase({0, 0.86, 0}, {2, 0.06, 0.74})
        .addBoxAtBase({0.55, 0.92, -0.05}, {0.45, 0.35, 0.35});
    counter.setMaterial(indicatorLight_);
    for (const float x : {-0.65F, -0.42F, -0.1F})
        counter.addCylinder({x, 0.92, x * 0.2F}, {x, 1.18, x * 0.2F}, 0.08F, 0.3F, 6);

    MeshBuilder& planter = builders_["planter"];
    planter.setMaterial(white_).addBoxAtBase({0, 0, 0}, {1.9, 0.55, 0.8});
    planter.setMaterial(dark_).addBoxAtBase({0, 0.55, 0}, {1.76, 0.02, 0.66}).setMaterial(leaf_);
    for (const float x : {-0.6F, 0.0F, 0.6F})
        planter.addEllipsoid({x, 0.82, 0}, {0.33, 0.36F + x * 0.1F, 0.3});

    MeshBuilder& plant = builders_["plant"];
    plant.setMaterial(white_).addCylinder({0, 0.5, 0}, {0, 0, 0}, 0.28F, 0.75F);
    plant.setMaterial(leaf_)
        .addEllipsoid({0, 0.85, 0}, {0.38, 0.42, 0.38})
        .addEllipsoid({0.05, 1.3, 0}, {0.26, 0.34, 0.26});
}

void PieceFactory::addConstructionPieces() {
    MeshBuilder& barrier = builders_["barrier"];
    barrier.setMaterial(stone_).addBoxAtBase({0, 0, 0}, {1.8, 0.3, 0.55}).addBoxAtBase({0, 0.3, 0}, {1.8, 0.45, 0.3});
    barrier.setMaterial(hazard_).addBoxAtBase({0, 0.75, 0}, {1.8, 0.25, 0.24});

    MeshBuilder& railing = builders_["railing"];
    railing.setMaterial(yellow_)
        .addBoxAtBase({0, 1, 0}, {2, 0.06, 0.07})
        .setMaterial(dark_)
        .addBoxAtBase({0, 0.5, 0}, {2, 0.04, 0.04});
    for (const float x : {-0.97F, 0.0F, 0.97F})
        railing.addBoxAtBase({x, 0, 0}, {0.05, 1, 0.05});

    MeshBuilder& walkway = builders_["walkway"];
    walkway.setMaterial(getBuiltInMaterial("grating", "#8a9098")).addBoxAtBase({0, -0.1, 0}, {1.5, 0.1, 2});
    walkway.setMaterial(yellow_)
        .addBoxAtBase({-0.79, -0.14, 0}, {0.08, 0.2, 2})
        .addBoxAtBase({0.79, -0.14, 0}, {0.08, 0.2, 2});

    MeshBuilder& partition = builders_["partition"];
    partition.setMaterial(getBuiltInMaterial("panels", "#aab2bc")).addBoxAtBase({0, 0.1, 0}, {1.84, 2.1, 0.1});
    partition.setMaterial(dark_)
        .addBoxAtBase({-0.96, 0, 0}, {0.08, 2.3, 0.16})
        .addBoxAtBase({0.96, 0, 0}, {0.08, 2.3, 0.16});

    MeshBuilder& rubble = builders_["rubble"];
    rubble.setMaterial(stone_).addCylinder({0, 0, 0}, {0.05, 0.3, 0}, 0.42F, 0.45F, 5);
    rubble.addCylinder({0.5, 0, 0.25}, {0.5, 0.18, 0.28}, 0.24F, 0.5F, 4)
        .addCylinder({-0.42, 0, 0.3}, {-0.45, 0.14, 0.3}, 0.2F, 0.4F, 5);
}

} // namespace warren
