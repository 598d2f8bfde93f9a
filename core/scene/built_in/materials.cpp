#include "core/scene/built_in/materials.h"

#include "core/io/image.h"
#include "core/scene/built_in/surfaces.h"
#include "core/scene/style_catalogue.h"

#include <algorithm>
#include <map>
#include <mutex>
#include <ranges>

namespace warren {

std::vector<std::string> getBuiltInMaterialNames() {
    return std::ranges::to<std::vector<std::string>>(
        std::views::transform(getBuiltInSurfaces(), &BuiltInSurface::name));
}

MaterialRef getBuiltInMaterial(std::string_view name, Vec3 colour) {
    static std::mutex mutex;
    static std::map<std::string_view, std::shared_ptr<const Texture>> textures;
    static std::map<std::string, MaterialRef> materials;

    const auto surfaces = getBuiltInSurfaces();
    const auto match = std::ranges::find(surfaces, name, &BuiltInSurface::name);
    const BuiltInSurface& surface = match == surfaces.end() ? surfaces.front() : *match;
    const std::string hexColour = formatHexColour(colour);
    const std::string fullName = std::string(surface.name) + "_" + hexColour.substr(1);

    const std::scoped_lock lock(mutex);
    MaterialRef& cached = materials[fullName];
    if (!cached) {
        auto& texture = textures[surface.name];
        if (!texture && !surface.png.empty())
            texture = std::make_shared<const Texture>(std::string(surface.name), "image/png", std::string(surface.png));
        const Vec3 tint = parseHexColour(hexColour);
        cached = std::make_shared<const Material>(
            Material{fullName, Vec4(tint, 1), surface.name == "glow" ? tint : Vec3{0}, 0, surface.roughness, texture});
    }
    return cached;
}

MaterialRef getBuiltInMaterial(std::string_view name, std::string_view colour) {
    return getBuiltInMaterial(name, parseHexColour(colour));
}

const std::shared_ptr<const Texture>& getPlaceholderTexture() {
    static const auto texture = [] {
        constexpr int size = 8;
        Image image{Int2{size}, 3};
        for (int pixel = 0; pixel < size * size; ++pixel) {
            const std::uint8_t intensity = (pixel + pixel / size) % 2 == 0 ? 255 : 60;
            image.bytes.insert(image.bytes.end(), {intensity, 0, intensity});
        }
        return std::make_shared<const Texture>(Texture{"missing", "image/png", encodePng(image), true});
    }();
    return texture;
}

const MaterialRef& getPlaceholderMaterial() {
    static const auto material =
        std::make_shared<const Material>(Material{.name = "missing", .texture = getPlaceholderTexture()});
    return material;
}

} // namespace warren
