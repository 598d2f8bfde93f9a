#include "core/tilemap/assets.h"

#include "core/tilemap/tile_map.h"

namespace warren {
namespace {

auto findAsset(const auto& assets, std::string_view name) {
    const auto match = assets.find(name);
    return match == assets.end() ? nullptr : match->second;
}

} // namespace

std::shared_ptr<const Mesh> Assets::findMesh(std::string_view file, std::string_view node) const {
    const auto asset = findAsset(files_->meshes, file);
    return !asset ? nullptr : node.empty() ? asset->merged : findAsset(asset->nodes, node);
}

std::shared_ptr<const Texture> Assets::findTexture(std::string_view file) const {
    return findAsset(files_->textures, file);
}

std::shared_ptr<const TileMap> Assets::findMap(std::string_view file, std::string_view level) const {
    const auto asset = findAsset(files_->maps, file);
    return asset ? asset->findMap(level) : nullptr;
}

} // namespace warren
