#pragma once

#include "core/formats/mesh/mesh_file.h"

// Intermediate representation and limits shared by the mesh readers.
namespace warren {

inline constexpr std::size_t maxMeshFileBytes = std::size_t{512} << 20;
inline constexpr std::size_t maxMeshIndices = 30'000'000;
inline constexpr int maxModelDepth = 200;

struct ModelNode {
    std::string name;
    Mat4 transform{1};
    std::vector<std::shared_ptr<const MeshPart>> parts;
    std::vector<ModelNode> children;
};

/// Resolves the files that a mesh file references, and records them in a LoadedMesh.
class DependencyResolver {
public:
    DependencyResolver(const std::filesystem::path& file, LoadedMesh& result)
        : directory_(file.parent_path()), result_(result) {}

    /// Records and returns the resolved path of `name`, which need not exist.
    std::filesystem::path addDependency(std::string name);
    /// Paths are often specific to the author's machine, so it also tries the file name in texture directories.
    std::shared_ptr<const Texture> loadImage(const std::string& name);
    std::shared_ptr<const Texture> decodeImage(const std::string& name, std::string bytes);

private:
    std::filesystem::path directory_;
    LoadedMesh& result_;
    NameMap<std::shared_ptr<const Texture>> images_;
};

/// Throws InputError if `indexCount` exceeds maxMeshIndices.
void checkIndexCount(std::size_t indexCount);

/// Gives each triangle separate vertices with the face normal.
void applyFlatShading(MeshPart& part);

/// Both readers throw InputError with the cause but no file name.
ModelNode readGltfModel(std::string_view bytes, DependencyResolver& resolver);
ModelNode readAssimpModel(const std::filesystem::path& file, DependencyResolver& resolver);

} // namespace warren
