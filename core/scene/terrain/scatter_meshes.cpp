#include "core/scene/terrain/scatter_meshes.h"

#include "core/base/random.h"
#include "core/generation/populate/scatter.h"
#include "core/geometry/colour.h"
#include "core/scene/built_in/materials.h"

#include <algorithm>
#include <cmath>

namespace warren {
namespace {

Vec3 getCylindricalPoint(float revolutions, float radius, float height) {
    const float angle = glm::radians(360 * revolutions);
    return {radius * std::sin(angle), height, radius * std::cos(angle)};
}

/// Moves each vertex towards `centre` by a random fraction of up to `jitter`.
void addJitteredIcosahedron(MeshBuilder& mesh, Vec3 centre, Vec3 radii, float jitter, Random& random) {
    const auto makeVertex = [&](Vec3 direction) {
        return centre + direction * radii * (1 - jitter * static_cast<float>(random.nextDouble()));
    };
    std::array<Vec3, 10> ring{};
    for (int index = 0; index < 10; ++index)
        ring[index] = makeVertex(getCylindricalPoint(index / 10.0F, 0.89F, index % 2 == 0 ? 0.45F : -0.45F));
    const Vec3 top = makeVertex({0, 1, 0});
    const Vec3 bottom = makeVertex({0, -1, 0});
    for (int index = 0; index < 10; index += 2) {
        const Vec3 nextTop = ring[(index + 2) % 10];
        const Vec3 nextBottom = ring[(index + 3) % 10];
        mesh.addPolygon({top, ring[index], nextTop}).addPolygon({ring[index], ring[index + 1], nextTop});
        mesh.addPolygon({ring[index + 1], nextBottom, nextTop}).addPolygon({bottom, nextBottom, ring[index + 1]});
    }
}

/// The trunk starts below the pivot, so that it intersects sloped ground. Leaves the crown's material selected.
MeshBuilder makeTrunk(std::string_view colour, float radius, float height, std::string_view crownColour) {
    MeshBuilder mesh;
    mesh.setMaterial(getBuiltInMaterial("paint", colour)).addCylinder({0, -0.3, 0}, {0, height, 0}, radius, 0.6F, 5);
    return mesh.setMaterial(getBuiltInMaterial("paint", crownColour));
}

/// Three double-sided blades that face different directions.
MeshRef makeGrass() {
    MeshPart part{std::make_shared<Material>(
        Material{.name = "grass", .colour = {parseHexColour("#8fbf52"), 1}, .doubleSided = true})};
    for (const float revolutions : {0.0F, 0.33F, 0.66F}) {
        for (const Vec3 corner : {getCylindricalPoint(revolutions - 0.2F, 0.55F, -0.3F),
                                  getCylindricalPoint(revolutions + 0.2F, 0.55F, -0.3F),
                                  getCylindricalPoint(revolutions, 1, 3.4F + revolutions)}) {
            part.indices.push_back(part.vertices.size());
            part.vertices.push_back(
                {corner, getCylindricalPoint(revolutions, 0.94F, 0.34F), {}, {Vec3{corner.y > 0 ? 1 : 0.6F}, 1}});
        }
    }
    return std::make_shared<Mesh>(Mesh{"grass", {part}});
}

/// In the order of `builtInScatterMeshes`.
std::vector<MeshRef> buildScatterMeshes() {
    Random random(1);
    MeshBuilder pine = makeTrunk("#5b4230", 0.14F, 1.6F, "#2f6543");
    for (const float tier : {0.0F, 1.0F, 2.0F})
        pine.addCylinder({0, 1.4F + 0.8F * tier, 0}, {0, 2.9F + 0.7F * tier, 0}, 1 - 0.24F * tier, 0, 7);

    MeshBuilder oak = makeTrunk("#66492f", 0.2F, 1.9F, "#4f8f3a");
    addJitteredIcosahedron(oak, {0, 2.7, 0}, Vec3{0.85F}, 0.15F, random);
    for (const float revolutions : {0.0F, 0.33F, 0.66F})
        addJitteredIcosahedron(oak, getCylindricalPoint(revolutions, 0.42F, 2.1F), Vec3{0.62F}, 0.2F, random);

    MeshBuilder birch = makeTrunk("#e4e1d8", 0.1F, 2.4F, "#a3bd4c");
    addJitteredIcosahedron(birch, {0, 2.8, 0}, {0.75, 1.3, 0.75}, 0.15F, random);

    MeshBuilder deadTree = makeTrunk("#6b5f55", 0.17F, 2.9F, "#6b5f55");
    for (const float branch : {0.0F, 1.0F, 2.0F, 3.0F}) {
        const Vec3 tip = getCylindricalPoint(0.38F * branch, 0.9F - 0.12F * branch, 2.3F + 0.35F * branch);
        deadTree.addCylinder({0, 1.4F + 0.35F * branch, 0}, tip, 0.07F, 0.2F, 4);
    }

    std::vector meshes{pine.finishMesh("pine"), oak.finishMesh("oak"), birch.finishMesh("birch"),
                       deadTree.finishMesh("dead_tree"), makeGrass()};
    for (int variant = 0; variant < 6; ++variant) {
        MeshBuilder rock;
        rock.setMaterial(getBuiltInMaterial("paint", "#8d8a84"));
        addJitteredIcosahedron(rock, {0, 0.2, 0}, {1.1, 0.85, 1.1}, 0.4F, random);
        meshes.push_back(rock.finishMesh("rock"));
    }
    return meshes;
}

} // namespace

MeshRef getScatterMesh(std::string_view name) {
    static const std::vector<MeshRef> meshes = buildScatterMeshes();
    return meshes.at(std::ranges::find(builtInScatterMeshes, name) - builtInScatterMeshes.begin());
}

} // namespace warren
