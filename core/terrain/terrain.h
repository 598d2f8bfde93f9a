#pragma once

#include "core/model/layout.h"
#include "core/model/recipe.h"
#include "core/terrain/height_field.h"

namespace warren {

/// The terrain of a level, or one chunk of an endless terrain.
struct Terrain {
    CopyOnWrite<Recipe> recipe;
    Seed seed = 0;
    /// Offset of the first sample from that of the map. A hexagonal chunk must have an even z.
    Int2 corner{0};
    HeightField field;
    /// In metres: the position of the first sample at height 0, and the size of an x step, height 1 and a z step.
    Real3 origin{0};
    Real3 scale{1};
    /// Metres per unit of ScatterKind::radius.
    double scatterRadiusUnit = 1;
    /// Distance of each sample from the level on the terrain, in thirds of a sample, up to 255. Empty without a level.
    std::vector<std::uint8_t> distanceToLevel;

    /// Whether chunks can extend the terrain in every direction.
    bool isEndless() const {
        return recipe->terrainSettings.heightSource <= HeightSource::Random && distanceToLevel.empty();
    }
    /// `point` is in samples. The result lies exactly on the surface of the terrain's mesh.
    float getHeight(Vec2 point) const;
    /// Returns the squared gradient (rise over run) at `point`.
    float getSlopeSquared(Vec2 point) const;
    /// In samples. Odd rows of hexagons are offset by half a sample along x.
    Vec2 getSampleCentre(Int2 sample) const;
    /// Converts `point` (x and z in samples, y a height in [0, 1]) to metres.
    Real3 toWorldPosition(Vec3 point) const { return origin + Real3(point) * scale; }
    /// Returns the surface point with the x and z of `position`, in metres.
    Real3 projectOntoSurface(Real3 position) const;
};

inline bool usesHeightImage(const Recipe& recipe) {
    return recipe.hasCapability(capability::HeightField) &&
           recipe.terrainSettings.heightSource == HeightSource::Image && !recipe.terrainSettings.imagePath.empty();
}

/// Returns the error message and the key of the invalid field, or an empty message if `recipe` is valid.
std::pair<std::string, std::string_view> findTerrainError(const Recipe& recipe);

/// Generates `size` samples from `corner` into `terrain`, reusing its memory. A nonzero `corner` needs endless terrain.
void generateTerrain(const CopyOnWrite<Recipe>& recipe, Real3 cellSize, Seed seed, Int2 corner, Int2 size,
                     Terrain& terrain);
/// Generates another region of the same endless terrain.
Terrain generateChunk(const Terrain& terrain, Int2 corner, Int2 size);

/// Returns `settings.bands` sorted by height or, if that list is empty, default bands relative to the water level.
std::vector<HeightBand> resolveHeightBands(const TerrainSettings& settings);
/// Returns 0xRRGGBB, or white if `band` has no colour.
std::uint32_t getBandRgb(const HeightBand& band);
/// A `height` above the last band maps to the last band.
int findBandIndex(const std::vector<HeightBand>& bands, float height);

} // namespace warren
