#include "core/formats/mesh/mesh_file.h"

#include "core/base/diagnostic.h"
#include "core/base/name_matching.h"
#include "core/formats/mesh/model_tree.h"
#include "core/io/file_io.h"
#include "core/scene/procedural/mesh_builder.h"

#include <algorithm>
#include <format>

namespace warren {
namespace {

std::size_t countIndices(const ModelNode& node) {
    std::size_t count = 0;
    for (const auto& part : node.parts)
        count += std::max(part->indices.size(), part->vertices.size());
    for (const ModelNode& child : node.children)
        count += countIndices(child);
    return count;
}

void flattenNode(const ModelNode& node, const Mat4& parent, MeshBuilder& builder, std::vector<SocketMarker>& markers) {
    const Mat4 world = parent * node.transform;
    const bool isMarker = equalsIgnoringCase(node.name.substr(0, 6), "socket");
    MeshBuilder markerBuilder;
    for (const auto& part : node.parts)
        (isMarker ? markerBuilder : builder).append(*part, world);
    const std::size_t previousMarkerCount = markers.size();
    for (const ModelNode& child : node.children)
        flattenNode(child, world, builder, markers);
    // A group node such as "Sockets", which contains markers, is not itself a marker.
    if (!isMarker || markers.size() > previousMarkerCount)
        return;
    const Aabb3f bounds = computeMeshBounds(*markerBuilder.finishMesh({}));
    markers.push_back(
        bounds.isEmpty()
            ? SocketMarker{node.name, Vec3(world[3])}
            : SocketMarker{node.name, {bounds.getCentre().x, bounds.min.y, bounds.getCentre().z}, bounds.getSize()});
}

/// A kit's pieces are either disjoint or all overlap at one position. Partly touching parts form one model.
bool areSeparatePieces(const std::vector<Aabb3f>& parts) {
    constexpr float tolerance = 0.1F;
    std::size_t touchingCount = 0;
    Aabb3f intersection = parts.front();
    for (const Aabb3f& lhs : parts) {
        intersection = {glm::max(intersection.min, lhs.min), glm::min(intersection.max, lhs.max)};
        touchingCount += std::ranges::any_of(parts, [&](const Aabb3f& rhs) {
            return &lhs != &rhs &&
                   glm::all(glm::lessThan(glm::max(lhs.min, rhs.min), glm::min(lhs.max, rhs.max) + tolerance));
        });
    }
    return 4 * touchingCount < parts.size() ||
           (parts.size() > 3 && intersection.getSize().x > tolerance && intersection.getSize().z > tolerance);
}

void splitIntoNodes(const ModelNode& root, MeshFile& file) {
    constexpr std::size_t maxPieceCount = 5000;
    const ModelNode* parent = &root;
    Mat4 world = root.transform;
    const auto hasGeometry = [](const ModelNode& node) { return countIndices(node) > 0; };
    while (parent->parts.empty() && std::ranges::count_if(parent->children, hasGeometry) == 1) {
        parent = &*std::ranges::find_if(parent->children, hasGeometry);
        world = world * parent->transform;
    }
    if (!parent->parts.empty() || parent->children.size() > maxPieceCount)
        return;
    std::vector<Aabb3f> pieceBounds;
    for (const ModelNode& child : parent->children) {
        MeshBuilder builder;
        std::vector<SocketMarker> markers;
        flattenNode(child, world, builder, markers);
        const MeshRef mesh = builder.finishMesh({});
        if (mesh->parts.empty())
            continue;
        const Aabb3f bounds = pieceBounds.emplace_back(computeMeshBounds(*mesh));
        Vec3 pivot((world * child.transform)[3]);
        // OBJ has no pivots, and those of other formats may have been reset.
        if (glm::distance(glm::clamp(pivot, bounds.min, bounds.max), pivot) > 0.25F * glm::length(bounds.getSize()))
            pivot = {bounds.getCentre().x, bounds.min.y, bounds.getCentre().z};
        std::string name = child.name;
        for (std::size_t number = pieceBounds.size(); name.empty() || file.nodes.contains(name); ++number)
            name = std::format("{}_{}", child.name.empty() ? "part" : child.name, number);
        MeshBuilder centredBuilder;
        centredBuilder.append(*mesh, makeYawTransform(-pivot));
        file.nodes[name] = centredBuilder.finishMesh(name);
    }
    const auto isUnnamed = [](const ModelNode& node) { return node.name.empty() && countIndices(node) > 0; };
    file.isKit =
        pieceBounds.size() > 1 && std::ranges::none_of(parent->children, isUnnamed) && areSeparatePieces(pieceBounds);
}

MeshFile buildMeshFile(const ModelNode& root, const std::string& name) {
    checkIndexCount(countIndices(root));
    MeshFile file;
    MeshBuilder builder;
    flattenNode(root, Mat4{1}, builder, file.markers);
    file.merged = builder.finishMesh(name);
    if (file.merged->parts.empty())
        throw InputError("It contains no triangles.");
    constexpr float maxMagnitude = 1e7;
    for (const MeshPart& part : file.merged->parts)
        for (const Vertex& vertex : part.vertices)
            if (!(glm::length(vertex.position) + glm::length(vertex.uv) + glm::length(vertex.colour) < maxMagnitude))
                throw InputError("It has a vertex that is NaN, or over 10,000 km from the origin.");
    splitIntoNodes(root, file);
    return file;
}

} // namespace

void checkIndexCount(std::size_t indexCount) {
    if (indexCount > maxMeshIndices)
        throw InputError(std::format("It has more than {} triangles.", maxMeshIndices / 3));
}

void applyFlatShading(MeshPart& part) {
    std::vector<Vertex> vertices;
    vertices.reserve(part.indices.size());
    for (std::uint32_t& index : part.indices) {
        vertices.push_back(part.vertices[index]);
        index = static_cast<std::uint32_t>(vertices.size() - 1);
    }
    for (std::size_t first = 0; first < vertices.size(); first += 3)
        vertices[first].normal = vertices[first + 1].normal = vertices[first + 2].normal =
            glm::cross(vertices[first + 1].position - vertices[first].position,
                       vertices[first + 2].position - vertices[first].position);
    part.vertices = std::move(vertices);
}

bool hasMeshExtension(const std::filesystem::path& file) {
    return hasExtension(file, {".glb", ".gltf", ".obj", ".fbx"});
}

LoadedMesh readMeshFile(const std::filesystem::path& file) {
    if (!hasMeshExtension(file))
        throw InputError(std::format("{} is not a supported mesh file (.glb, .gltf, .obj or .fbx).", pathToUtf8(file)));
    const std::string bytes = readFile(file, maxMeshFileBytes);
    LoadedMesh loaded;
    DependencyResolver resolver(file, loaded);
    try {
        const bool isGltf = hasExtension(file, {".glb", ".gltf"});
        loaded.file = buildMeshFile(isGltf ? readGltfModel(bytes, resolver) : readAssimpModel(file, resolver),
                                    pathToUtf8(file.stem()));
    } catch (const InputError& error) {
        throw InputError(std::format("{} cannot be read. {}", pathToUtf8(file), error.what()));
    }
    return loaded;
}

} // namespace warren
