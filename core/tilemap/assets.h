#pragma once

#include "core/base/value_types.h"
#include "core/geometry/mesh.h"

#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace warren {

struct MapFile;
struct TileMap;

/// A node of a mesh file whose name begins with "socket".
struct SocketMarker {
    std::string name;
    Vec3 position{0};
    /// Size of the node's mesh, or zero if it has none.
    Vec3 size{0};
};

/// Contents of a mesh file, in metres, with node transforms applied.
struct MeshFile {
    std::shared_ptr<const Mesh> merged;
    /// Meshes of a kit file by node name, each relative to its own pivot.
    NameMap<std::shared_ptr<const Mesh>> nodes;
    /// Whether `nodes` are independent pieces rather than parts of one model.
    bool isKit = false;
    std::vector<SocketMarker> markers;
};

/// The successfully loaded linked files, by project path. Immutable, cheap to copy and thread-safe.
class Assets {
public:
    struct Files {
        NameMap<std::shared_ptr<const MeshFile>> meshes;
        NameMap<std::shared_ptr<const Texture>> textures;
        NameMap<std::shared_ptr<const MapFile>> maps;
        bool operator==(const Files&) const = default;
    };

    Assets() = default;
    explicit Assets(Files files) : files_(std::make_shared<const Files>(std::move(files))) {}

    /// Returns null if `file` or `node` is missing. An empty `node` selects the merged mesh.
    std::shared_ptr<const Mesh> findMesh(std::string_view file, std::string_view node) const;
    std::shared_ptr<const Texture> findTexture(std::string_view file) const;
    std::shared_ptr<const TileMap> findMap(std::string_view file, std::string_view level) const;

    /// Compares the loaded files by address.
    bool operator==(const Assets& rhs) const { return *files_ == *rhs.files_; }

private:
    std::shared_ptr<const Files> files_ = std::make_shared<const Files>();
};

} // namespace warren
