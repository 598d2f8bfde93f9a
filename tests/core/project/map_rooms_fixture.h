#pragma once

#include "core/base/strings.h"
#include "core/formats/format_registry.h"
#include "core/formats/map_files.h"
#include "core/model/recipe.h"
#include "core/project/linked_file_cache.h"
#include "core/project/map_import.h"
#include "core/runtime/generator.h"
#include "core/tilemap/collision_grid.h"
#include "tests/core/project/external_readers.h"

#include <gmock/gmock.h>

#include <set>

namespace warren {

inline std::filesystem::path getBurrowSampleDirectory() {
    return getSourceDirectory() / "resources/samples/burrow";
}

class MapRooms : public testing::Test {
protected:
    using Path = std::filesystem::path;

    void SetUp() override { project.recipes.emplace_back().edit().id = "maze"; }

    ImportReport importMap(const Path& file) { return importMaps(project, directory.getPath(), {file}); }

    /// In `rows`, '#' is a wall, 'H' a ladder and '~' water.
    Path writeMap(const std::vector<std::string>& rows, const std::string& extraXml = "") const {
        std::string data;
        for (const std::string& row : rows)
            for (const char cell : row)
                data += cell == '#' ? "1," : cell == 'H' ? "19," : cell == '~' ? "21," : "0,";
        return directory.writeFile("room.tmx",
                                   std::format(R"(<map orientation="orthogonal" width="{}" height="{}" tilewidth="16"
            tileheight="16"><tileset firstgid="1" source="{}"/><layer name="Walls"><data encoding="csv">{}</data></layer>{}</map>)",
                                               rows[0].size(), rows.size(),
                                               (getBurrowSampleDirectory() / "burrow.tsx").string(), data, extraXml));
    }

    Path generateAndExportLevel(const std::string& name, int roomCount, Seed seed = 1) {
        project.recipes[0].edit().grow.roomCount = roomCount;
        Level level;
        if (const auto failure = Generator(std::make_shared<Project>(project), {}).generate(seed, level))
            throw JobError(failure->diagnostic);
        return exportLevel(level, linkedFiles.resolveFiles(project, directory.getPath()).assets, directory / name)
            .front();
    }

    /// Flood-fills the exported map from the player; the fill must reach every room and never leave the rooms.
    void expectEnclosedAndConnected(const Path& file, int roomCount) const {
        const auto map = readMapFile(file).maps.front();
        // For an LDtk source, only the IntGrid layer defines walls; the decorative layers do not.
        TileMap walls = *map;
        if (std::ranges::count(walls.layers, std::string("Collisions values"), &MapLayer::name) > 0)
            std::erase_if(walls.layers, [](const MapLayer& layer) {
                return layer.kind == LayerKind::Tiles && layer.name != "Collisions values";
            });
        const CollisionGrid grid(walls, *project.mapRules);
        std::vector<int> roomByCell(grid.cells.size(), -1);
        std::map<std::string, int> counts;
        std::vector<Int2> stack;
        forEachLayer(map->layers, [&](const MapLayer& layer) {
            for (const MapObject& object : layer.objects) {
                const MapDoor area = getCoveredCells(object, *map);
                if (++counts[object.type]; object.type == "Player")
                    stack.push_back(area.position);
                if (object.type == "warren_room")
                    for (const Int2 cell : area.getCells())
                        roomByCell[grid.getCellIndex(cell)] = counts[object.type];
            }
        });
        std::set<int> reachedRooms;
        for (std::vector<bool> visited(roomByCell.size()); !stack.empty();) {
            const Int2 cell = stack.back();
            stack.pop_back();
            ASSERT_TRUE(isInGrid(cell, grid.size) && roomByCell[grid.getCellIndex(cell)] >= 0) << "fill left the rooms";
            if (!grid.isPassable(cell) || visited[grid.getCellIndex(cell)])
                continue;
            visited[grid.getCellIndex(cell)] = true;
            reachedRooms.insert(roomByCell[grid.getCellIndex(cell)]);
            stack.insert(stack.end(), {cell + Int2(1, 0), cell - Int2(1, 0), cell + Int2(0, 1), cell - Int2(0, 1)});
        }
        EXPECT_EQ(std::ssize(reachedRooms), roomCount);
        EXPECT_EQ(counts["Player"], 1);
        EXPECT_EQ(counts["Exit"], 1);
    }

    template <class Value>
    std::vector<Value> getSocketValues(Value Socket::* member) const {
        std::vector<Value> values;
        for (const Socket& socket : project.rooms[0]->sockets)
            values.push_back(socket.*member);
        return values;
    }

    TemporaryDirectory directory;
    Project project;
    LinkedFileCache linkedFiles;
};

} // namespace warren
