#include "core/project/height_images.h"

#include "core/base/limits.h"
#include "core/io/file_io.h"
#include "core/model/project.h"
#include "core/model/recipe.h"
#include "core/project/linked_file_cache.h"
#include "core/terrain/terrain.h"

#include <stb/stb_image.h>

#include <algorithm>
#include <format>

namespace warren {
namespace {

void readHeightSamples(const std::filesystem::path& file, HeightImage& image) {
    const std::string bytes = readFile(file, std::size_t{512} << 20);
    // stb_image would also try formats without a signature, and could decode arbitrary bytes.
    if (!bytes.starts_with("\x89PNG") && !bytes.starts_with("\xFF\xD8"))
        throw InputError(std::format("{} is not a PNG or JPEG image.", pathToUtf8(file)));
    const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
    const int length = static_cast<int>(bytes.size());
    Int2 size{0};
    // An image for the maximum terrain size may have one extra sample per axis.
    if (stbi_info_from_memory(data, length, &size.x, &size.y, nullptr) != 0 &&
        std::max(size.x, size.y) > limits::samplesPerAxis + 1)
        throw InputError(std::format("{} has {}×{} pixels, but a height image allows at most {} per side.",
                                     pathToUtf8(file), size.x, size.y, limits::samplesPerAxis + 1));
    const std::unique_ptr<stbi_us, void (*)(void*)> samples(
        stbi_load_16_from_memory(data, length, &size.x, &size.y, nullptr, 1), stbi_image_free);
    if (!samples || size.x < 1 || size.y < 1)
        throw InputError(std::format("The image {} is damaged.", pathToUtf8(file)));
    image.size = size;
    image.pixels.assign(samples.get(), samples.get() + static_cast<std::size_t>(size.x) * size.y);
}

bool isHeightImageStale(const Recipe& recipe, const std::filesystem::path& directory) {
    const TerrainSettings& terrain = recipe.terrainSettings;
    const auto getSignature = [&] { return getFileSignature(resolveLink(terrain.imagePath, directory)); };
    return usesHeightImage(recipe) && (!terrain.heightImage || terrain.heightImage->fileSignature != getSignature());
}

} // namespace

bool hasStaleHeightImages(const Project& project, const std::filesystem::path& directory) {
    return std::ranges::any_of(project.recipes,
                               [&](const auto& recipe) { return isHeightImageStale(*recipe, directory); });
}

void loadHeightImages(Project& project, const std::filesystem::path& directory) {
    for (CopyOnWrite<Recipe>& recipe : project.recipes) {
        if (!isHeightImageStale(*recipe, directory))
            continue;
        const std::filesystem::path file = resolveLink(recipe->terrainSettings.imagePath, directory);
        HeightImage image{.fileSignature = getFileSignature(file)};
        try {
            readHeightSamples(file, image);
        } catch (const InputError& error) {
            image.loadError = error.what();
        }
        recipe.edit().terrainSettings.heightImage = std::make_shared<const HeightImage>(std::move(image));
    }
}

} // namespace warren
