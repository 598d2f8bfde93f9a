#pragma once

#include "core/base/value_types.h"
#include "core/scene/built_in/materials.h"

namespace warren {

/// Builds the meshes of the built-in pieces from one shared set of materials.
class PieceFactory {
public:
    /// Built on the first call.
    static const NameMap<MeshRef>& getPieces();

private:
    NameMap<MeshRef> buildPieces();
    void addStoragePieces();
    void addFurniturePieces();
    void addConstructionPieces();
    void addMachinePieces();
    void addFixturePieces();
    void addMarkerPieces();
    void addCrate(MeshBuilder& mesh, Vec3 base, float size, const MaterialRef& material) const;
    void addBarrel(MeshBuilder& mesh, Vec3 base, const MaterialRef& material) const;
    void addBedFrame(MeshBuilder& mesh, float height, const MaterialRef& blanketMaterial) const;

    NameMap<MeshBuilder> builders_;
    MaterialRef dark_ = getBuiltInMaterial("paint", "#2e3238");
    MaterialRef steel_ = getBuiltInMaterial("paint", "#7f8894");
    MaterialRef white_ = getBuiltInMaterial("paint", "#dfe3e6");
    MaterialRef wood_ = getBuiltInMaterial("planks", "#b98a52");
    MaterialRef olive_ = getBuiltInMaterial("paint", "#66744a");
    MaterialRef blue_ = getBuiltInMaterial("paint", "#3e6ea5");
    MaterialRef red_ = getBuiltInMaterial("paint", "#b8402f");
    MaterialRef yellow_ = getBuiltInMaterial("paint", "#e0ac2a");
    MaterialRef leaf_ = getBuiltInMaterial("paint", "#4c9c44");
    MaterialRef stone_ = getBuiltInMaterial("paint", "#96948c");
    MaterialRef hazard_ = getBuiltInMaterial("stripes", "#f5c518");
    MaterialRef lamp_ = getBuiltInMaterial("glow", "#fff1d0");
    MaterialRef screen_ = getBuiltInMaterial("glow", "#4cc8f0");
    MaterialRef indicatorLight_ = getBuiltInMaterial("glow", "#62f08c");
};

} // namespace warren
