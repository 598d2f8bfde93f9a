#include "core/scene/built_in/piece_factory.h"

namespace warren {

void PieceFactory::addMachinePieces() {
    MeshBuilder& console = builders_["console"];
    console.setMaterial(steel_).addBoxAtBase({0, 0, 0}, {1.5, 0.85, 0.65});
    console.setMaterial(dark_)
        .addBoxAtBase({0, 0.85, 0.03}, {1.56, 0.07, 0.74})
        .addBoxAtBase({0, 0.92, -0.26}, {1.5, 0.62, 0.12});
    console.setMaterial(screen_)
        .addBoxAtBase({-0.36, 1, -0.195}, {0.62, 0.46, 0.02})
        .addBoxAtBase({0.36, 1, -0.195}, {0.62, 0.46, 0.02});
    console.setMaterial(indicatorLight_)
        .addBoxAtBase({-0.3, 0.92, 0.15}, {0.6, 0.015, 0.2})
        .addBoxAtBase({0.45, 0.92, 0.15}, {0.2, 0.015, 0.2});

    MeshBuilder& server = builders_["server"];
    server.setMaterial(dark_).addBoxAtBase({0, 0, 0}, {0.8, 2.1, 0.8});
    for (const float height : {0.2F, 0.65F, 1.1F, 1.55F}) {
        server.setMaterial(steel_).addBoxAtBase({0, height, 0}, {0.68, 0.36, 0.84});
        server.setMaterial(indicatorLight_).addBoxAtBase({-0.12, height + 0.24F, 0}, {0.34, 0.04, 0.86});
    }

    MeshBuilder& generator = builders_["generator"];
    generator.setMaterial(hazard_).addBoxAtBase({0, 0, 0}, {2.4, 0.2, 1.3});
    generator.setMaterial(yellow_).addBoxAtBase({-0.6, 0.2, 0}, {1, 1.25, 1.1});
    generator.setMaterial(steel_).addCylinder({-0.1, 0.75, 0}, {1.1, 0.75, 0}, 0.5F);
    generator.setMaterial(dark_).addCylinder({-0.7, 1.45, -0.2}, {-0.7, 2.1, -0.2}, 0.12F);
    for (const float x : {0.2F, 0.7F})
        generator.addCylinder({x, 0.75, 0}, {x + 0.12F, 0.75, 0}, 0.56F);
    generator.setMaterial(indicatorLight_).addBoxAtBase({-0.6, 0.95, 0.55}, {0.5, 0.22, 0.02});

    MeshBuilder& tank = builders_["tank"];
    tank.setMaterial(dark_).addCylinder({0, 0, 0}, {0, 0.25, 0}, 0.8F).addCylinder({0, 2.5, 0}, {0, 2.8, 0}, 0.14F);
    tank.setMaterial(white_)
        .addCylinder({0, 0.25, 0}, {0, 2.2, 0}, 0.74F)
        .addCylinder({0, 2.2, 0}, {0, 2.5, 0}, 0.74F, 0.4F);
    tank.setMaterial(red_).addCylinder({0, 1.4, 0}, {0, 1.7, 0}, 0.76F);

    MeshBuilder& pump = builders_["pump"];
    pump.setMaterial(dark_).addBoxAtBase({0, 0, 0}, {1.4, 0.15, 0.8});
    pump.setMaterial(blue_)
        .addCylinder({-0.62, 0.5, 0}, {0.15, 0.5, 0}, 0.33F)
        .addEllipsoid({0.35, 0.5, 0}, Vec3{0.36F});
    pump.setMaterial(steel_).addCylinder({0.35, 0.7, 0}, {0.35, 1.4, 0}, 0.12F);
    pump.setMaterial(red_).addCylinder({0.35, 1.4, 0}, {0.35, 1.45, 0}, 0.26F);

    MeshBuilder& pod = builders_["pod"];
    pod.setMaterial(steel_)
        .addCylinder({0, 0, 0}, {0, 0.4, 0}, 0.56F, 0.88F)
        .addCylinder({0, 2, 0}, {0, 2.3, 0}, 0.52F, 0.7F);
    pod.setMaterial(screen_).addCylinder({0, 0.4, 0}, {0, 2, 0}, 0.42F);
    pod.setMaterial(dark_).addBoxAtBase({0, 0.4, -0.3}, {0.7, 1.6, 0.32}).addBoxAtBase({0, 0.4, 0}, {0.94, 1.6, 0.08});

    MeshBuilder& reactor = builders_["reactor"];
    reactor.setMaterial(hazard_).addCylinder({0, 0, 0}, {0, 0.3, 0}, 1.7F, 1, 16);
    reactor.setMaterial(steel_)
        .addCylinder({0, 0.3, 0}, {0, 1.1, 0}, 1.5F, 0.75F, 16)
        .addCylinder({0, 5.6, 0}, {0, 4.8, 0}, 1.4F, 0.8F, 16);
    reactor.setMaterial(indicatorLight_).addCylinder({0, 1.1, 0}, {0, 4.8, 0}, 0.75F, 1, 16).setMaterial(dark_);
    for (const float height : {1.8F, 2.8F, 3.8F})
        reactor.addCylinder({0, height, 0}, {0, height + 0.22F, 0}, 1.0F, 1, 16);
    for (const float x : {-0.72F, 0.72F})
        for (const float z : {-0.72F, 0.72F})
            reactor.addBoxAtBase({x, 1, z}, {0.18, 3.9, 0.18});
}

void PieceFactory::addFixturePieces() {
    builders_["floor_stripes"].setMaterial(hazard_).addBoxAtBase(Vec3{0}, {1.6, 0.015, 0.35});
    builders_["light"].setMaterial(lamp_).addEllipsoid(Vec3{0}, Vec3{0.1F});

    MeshBuilder& pipes = builders_["pipes"];
    pipes.setMaterial(steel_).addCylinder({-1, 0, 0.14}, {1, 0, 0.14}, 0.11F, 1, 8);
    pipes.setMaterial(red_).addCylinder({-1, 0.26, 0.1}, {1, 0.26, 0.1}, 0.07F, 1, 8);
    pipes.setMaterial(dark_)
        .addBoxAtBase({-0.6, -0.15, 0.13}, {0.08, 0.52, 0.27})
        .addBoxAtBase({0.6, -0.15, 0.13}, {0.08, 0.52, 0.27});

    MeshBuilder& vent = builders_["vent"];
    vent.setMaterial(dark_).addBoxAtBase({0, 0, 0.03}, {0.9, 0.6, 0.06}).setMaterial(steel_);
    for (const float height : {0.07F, 0.2F, 0.33F, 0.46F})
        vent.addBoxAtBase({0, height, 0.07}, {0.8, 0.07, 0.04});

    MeshBuilder& screen = builders_["screen"];
    screen.setMaterial(dark_)
        .addBoxAtBase({0, 0, 0.04}, {1.6, 0.95, 0.08})
        .addBoxAtBase({-0.35, 0.06, 0.09}, {0.03, 0.83, 0.02});
    screen.setMaterial(screen_).addBoxAtBase({0, 0.06, 0.085}, {1.48, 0.83, 0.01});

    MeshBuilder& wallLamp = builders_["wall_lamp"];
    wallLamp.setMaterial(dark_).addBoxAtBase({0, 0, 0.05}, {0.8, 0.2, 0.1});
    wallLamp.setMaterial(lamp_).addBoxAtBase({0, 0.03, 0.14}, {0.7, 0.14, 0.1});

    MeshBuilder& ceilingLamp = builders_["ceiling_lamp"];
    ceilingLamp.setMaterial(dark_).addBoxAtBase({0, -0.08, 0}, {1.3, 0.08, 0.34});
    ceilingLamp.setMaterial(lamp_).addBoxAtBase({0, -0.14, 0}, {1.2, 0.06, 0.24});

    MeshBuilder& floorLamp = builders_["floor_lamp"];
    floorLamp.setMaterial(dark_)
        .addCylinder({0, 0, 0}, {0, 0.12, 0}, 0.26F, 0.4F)
        .addCylinder({0, 0, 0}, {0, 1.6, 0}, 0.03F, 1, 6);
    floorLamp.setMaterial(lamp_).addCylinder({0, 1.6, 0}, {0, 1.95, 0}, 0.14F);
}

} // namespace warren
