#include "core/formats/heightmap/heightmap_writer.h"

#include "core/terrain/terrain.h"

#include <algorithm>

namespace warren {

std::string encodeHeightmapPng(const Terrain& terrain) {
    std::vector<std::uint16_t> samples(terrain.field.heights.size());
    std::ranges::transform(terrain.field.heights, samples.begin(), quantiseHeight);
    return encodeGrey16Png(terrain.field.size, samples.data());
}

std::string encodeHeightmapRaw(const Terrain& terrain) {
    std::string bytes(2 * terrain.field.heights.size(), '\0');
    auto output = bytes.begin();
    for (const float height : terrain.field.heights) {
        const std::uint16_t sample = quantiseHeight(height);
        *output++ = static_cast<char>(sample);
        *output++ = static_cast<char>(sample >> 8);
    }
    return bytes;
}

Image makeBandImage(const Terrain& terrain) {
    const std::vector<HeightBand> bands = resolveHeightBands(terrain.recipe->terrainSettings);
    Image image{terrain.field.size, 1, std::vector<std::uint8_t>(terrain.field.heights.size())};
    std::ranges::transform(terrain.field.heights, image.bytes.begin(),
                           [&bands](float height) { return findBandIndex(bands, height); });
    for (const HeightBand& band : bands)
        for (const int shift : {16, 8, 0})
            image.palette.push_back(static_cast<std::uint8_t>(getBandRgb(band) >> shift));
    return image;
}

} // namespace warren
