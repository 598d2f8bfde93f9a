#include "core/scene/built_in/pieces.h"

#include "core/scene/built_in/piece_factory.h"
#include "core/scene/style_catalogue.h"

namespace warren {

const NameMap<MeshRef>& PieceFactory::getPieces() {
    static const NameMap<MeshRef> pieces = PieceFactory().buildPieces();
    return pieces;
}

NameMap<MeshRef> PieceFactory::buildPieces() {
    addStoragePieces();
    addFurniturePieces();
    addConstructionPieces();
    addMachinePieces();
    addFixturePieces();
    addMarkerPieces();
    NameMap<MeshRef> pieces;
    for (auto& [name, builder] : builders_)
        pieces[name] = builder.finishMesh(name);
    return pieces;
}

void PieceFactory::addMarkerPieces() {
    builders_["placeholder"].setMaterial(getPlaceholderMaterial()).addBoxAtBase(Vec3{0}, Vec3{1});

    MeshBuilder& enemyMarker = builders_["enemy_marker"];
    enemyMarker.setMaterial(getBuiltInMaterial("paint", "#e0443a"))
        .addCylinder({0, 1.15, 0}, {0, 0, 0}, 0.3F, 0.35F, 6);
    enemyMarker.addEllipsoid({0, 1.38, 0}, Vec3{0.21F});
    enemyMarker.setMaterial(lamp_).addBoxAtBase({0, 1.36, 0.17}, {0.22, 0.06, 0.08});

    MeshBuilder& itemMarker = builders_["item_marker"];
    itemMarker.setMaterial(getBuiltInMaterial("glow", "#3fd47c"));
    itemMarker.addCylinder({0, 0.45, 0}, {0, 0.8, 0}, 0.24F, 0, 4).addCylinder({0, 0.45, 0}, {0, 0.1, 0}, 0.24F, 0, 4);
}

std::vector<std::string> getBuiltInPieceNames() {
    std::vector<std::string> names;
    for (const auto& [name, mesh] : PieceFactory::getPieces())
        if (name != "placeholder")
            names.push_back(name);
    return names;
}

MeshRef findBuiltInPiece(std::string_view name) {
    const auto match = PieceFactory::getPieces().find(name);
    return match == PieceFactory::getPieces().end() ? nullptr : match->second;
}

MeshRef buildKeyMesh(const MaterialRef& material) {
    MeshBuilder mesh;
    mesh.setMaterial(material)
        .addCylinder({0, 1.45, -0.05}, {0, 1.45, 0.05}, 0.24F)
        .addBoxAtBase({0, 0.6, 0}, {0.1, 0.7, 0.08});
    mesh.addBoxAtBase({0.15, 0.62, 0}, {0.22, 0.1, 0.07}).addBoxAtBase({0.13, 0.82, 0}, {0.18, 0.1, 0.07});
    return mesh.finishMesh("key");
}

} // namespace warren
