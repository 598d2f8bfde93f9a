#include "core/formats/heightmap/heightmap_writer.h"
#include "core/formats/tiled/tiled_document.h"
#include "core/formats/tiled/tiled_object_writer.h"
#include "core/formats/tiled/tiled_writer.h"
#include "core/generation/prefabs/doorways.h"
#include "core/model/level.h"
#include "core/model/project.h"
#include "core/model/spawning.h"
#include "core/terrain/terrain.h"

namespace warren {
namespace {

using Json = nlohmann::json;

constexpr int hexagonSide = 16;

Image makeBandTilesetImage(const std::vector<std::uint8_t>& palette, Int2 tileSize, bool isHexagonal) {
    Image tilesetImage{{tileSize.x * static_cast<int>(palette.size() / 3), tileSize.y}};
    for (int y = 0; y < tilesetImage.size.y; ++y) {
        for (int x = 0; x < tilesetImage.size.x; ++x) {
            const auto colour = palette.begin() + 3 * (x / tileSize.x);
            const Real2 centreOffset = glm::abs((Real2{x % tileSize.x, y} + 0.5) / Real2(tileSize) - 0.5);
            tilesetImage.bytes.insert(tilesetImage.bytes.end(), colour, colour + 3);
            tilesetImage.bytes.push_back(isHexagonal && 2 * centreOffset.y + centreOffset.x > 1 ? 0 : 255);
        }
    }
    return tilesetImage;
}

} // namespace

std::vector<OutputFile> encodeTiledTerrain(const Level& level, const std::filesystem::path& file) {
    const Terrain& terrain = *level.terrain;
    const auto& settings = terrain.recipe->terrainSettings;
    const Int2 size = terrain.field.size;
    const Int2 tileSize = settings.hexagonal ? Int2{28, 2 * hexagonSide} : Int2{16};
    const Image bandImage = makeBandImage(terrain);
    const auto tileset =
        makeTileset("bands", makeBandTilesetImage(bandImage.palette, tileSize, settings.hexagonal), tileSize);
    for (int id = 0; const HeightBand& band : resolveHeightBands(settings))
        tileset->entries[id++].className = band.id;
    std::vector<OutputFile> files{{file}};
    GidAllocator gids(file.parent_path(), files);
    const std::uint32_t firstGid = gids.getGid({tileset.get()});

    std::string csv;
    for (std::size_t index = 0; index < bandImage.bytes.size(); ++index) {
        csv += index == 0 ? "" : index % size.x == 0 ? ",\n" : ",";
        csv += std::to_string(firstGid + bandImage.bytes[index]);
    }
    Json::array_t layers;
    layers.emplace_back(makeTiledLayer(1, "tilelayer", "ground")).update({{"width", size.x}, {"height", size.y}});
    layers.back()["data"] = std::move(csv);

    const auto getNextLayerId = [&layers] { return static_cast<int>(layers.size()) + 1; };
    const Real2 samplePitch{tileSize.x, settings.hexagonal ? (tileSize.y + hexagonSide) / 2 : tileSize.y};
    int nextObjectId = 1;
    const auto addPoint = [&](const std::string& type, Real3 position) {
        const Real3 samples = (position - terrain.origin) / terrain.scale;
        const Real2 pixels =
            glm::round((Real2{samples.x, samples.z} * samplePitch + Real2(tileSize) / 2.0) * 100.0) / 100.0;
        Json point = makeTiledObject({.type = type, .shape = ObjectShape::Point}, nextObjectId++, pixels);
        // Terrain maps have a decimal point even in whole coordinates.
        point["x"] = pixels.x;
        point["y"] = pixels.y;
        layers.back()["objects"].push_back(std::move(point));
    };
    for (std::size_t kind = 0; kind < settings.scatterKinds.size(); ++kind) {
        layers.push_back(makeTiledLayer(getNextLayerId(), "objectgroup", settings.scatterKinds[kind].id));
        for (const ScatterInstance& instance : level.scatter)
            if (instance.kind == kind)
                addPoint(settings.scatterKinds[kind].id, terrain.toWorldPosition(instance.position));
    }
    layers.push_back(makeTiledLayer(getNextLayerId(), "objectgroup", "spawns"));
    for (const Spawn& spawn : level.spawns)
        addPoint(level.project->entities[spawn.entity]->id, level.getPosition(spawn));
    addPoint(markers::start, findFreeRoomPosition(level, level.layout.start));
    addPoint(markers::goal, findFreeRoomPosition(level, level.layout.goal));

    Json map = makeTiledMap(size, tileSize, getNextLayerId(), nextObjectId);
    map["tilesets"] = std::move(gids.tilesets);
    map["layers"] = std::move(layers);
    if (settings.hexagonal)
        map.update({{"orientation", "hexagonal"},
                    {"hexsidelength", hexagonSide},
                    {"staggeraxis", "y"},
                    {"staggerindex", "odd"}});
    files.front() = makeTiledOutput(file, std::move(map));
    return files;
}

} // namespace warren
