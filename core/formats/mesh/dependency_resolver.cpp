#include "core/base/diagnostic.h"
#include "core/formats/mesh/model_tree.h"
#include "core/io/file_io.h"
#include "core/io/image.h"
#include "core/scene/built_in/materials.h"

#include <algorithm>
#include <format>
#include <mutex>

namespace warren {
namespace {

/// Deduplicates by content: the pieces of a kit often embed the same atlas, which is then stored once.
std::shared_ptr<const Texture> internTexture(Texture texture) {
    static std::mutex mutex;
    static std::vector<std::weak_ptr<const Texture>> cache;
    const std::scoped_lock lock(mutex);
    std::erase_if(cache, [](const auto& entry) { return entry.expired(); });
    for (const auto& entry : cache)
        if (auto cached = entry.lock(); cached && cached->bytes == texture.bytes)
            return cached;
    auto result = std::make_shared<const Texture>(std::move(texture));
    cache.push_back(result);
    return result;
}

/// Returns null if `bytes` is not an image. Formats that glTF does not support are converted to PNG.
std::shared_ptr<const Texture> decodeTexture(const std::string& name, std::string bytes) {
    if (!isDecodableImage(bytes))
        return nullptr;
    const bool isJpeg = bytes.starts_with("\xFF\xD8");
    if (!isJpeg && !bytes.starts_with("\x89PNG")) {
        const Image image = decodeImage(bytes);
        if (image.bytes.empty())
            return nullptr;
        bytes = encodePng(image);
    }
    return internTexture({name, isJpeg ? "image/jpeg" : "image/png", std::move(bytes)});
}

} // namespace

std::shared_ptr<const Texture> readTextureFile(const std::filesystem::path& file) {
    auto texture = decodeTexture(pathToUtf8(file.stem()), readFile(file, maxMeshFileBytes));
    if (!texture)
        throw InputError(
            std::format("{} is not a PNG, JPEG, TGA or BMP image of at most 16384 pixels a side.", pathToUtf8(file)));
    return texture;
}

std::filesystem::path DependencyResolver::addDependency(std::string name) {
    std::ranges::replace(name, '\\', '/');
    return result_.dependencies.emplace_back((directory_ / pathFromUtf8(name)).lexically_normal());
}

std::shared_ptr<const Texture> DependencyResolver::loadImage(const std::string& name) {
    auto& cached = images_[name];
    if (cached)
        return cached;
    const std::string fileName = name.substr(name.find_last_of("/\\") + 1);
    for (const std::string& candidate :
         {name, fileName, "Textures/" + fileName, "textures/" + fileName, "../Textures/" + fileName,
          "../textures/" + fileName, "../texture/" + fileName}) {
        const std::filesystem::path file = addDependency(candidate);
        if (std::error_code ignored; is_regular_file(file, ignored))
            return cached = decodeImage(fileName, readFile(file, maxMeshFileBytes));
    }
    return cached = decodeImage(name, {});
}

std::shared_ptr<const Texture> DependencyResolver::decodeImage(const std::string& name, std::string bytes) {
    if (auto texture = decodeTexture(pathToUtf8(pathFromUtf8(name).stem()), std::move(bytes)))
        return texture;
    result_.missingImages.push_back(name);
    return getPlaceholderTexture();
}

} // namespace warren
