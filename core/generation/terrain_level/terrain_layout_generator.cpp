#include "core/generation/terrain_level/terrain_layout_generator.h"

#include "core/base/limits.h"
#include "core/generation/prefabs/doorways.h"
#include "core/generation/prefabs/room_feasibility.h"
#include "core/generation/tile_dungeon/carved_rooms.h"
#include "core/generation/tile_dungeon/density_sampler.h"
#include "core/terrain/terrain.h"

#include <cmath>
#include <format>

namespace warren {
namespace {

/// The distance from a level, in samples, over which the terrain blends back to its original height.
constexpr int blendDistance = 14;

PropertyPath makeRecipePath(int recipeIndex) {
    return PropertyPath{} / collections::recipes / recipeIndex;
}

void checkTerrainRecipe(const Project& project, int recipeIndex) {
    if (const auto [error, key] = findTerrainError(*project.recipes[recipeIndex]); !error.empty())
        throwConstraintError(makeRecipePath(recipeIndex) / key, error);
}

/// The rooms of a terrain level are square patches, so that spawning, the director and metrics work on it.
class TerrainLayoutGenerator final : public LayoutGenerator {
public:
    TerrainLayoutGenerator(const Project& project, int recipeIndex)
        : project_(project), recipeIndex_(recipeIndex), recipe_(*project.recipes[recipeIndex]),
          settings_(recipe_.terrainSettings), quadCount_(recipe_.mapSize - 1),
          patchCount_(glm::min(glm::clamp(quadCount_ / 24, 3, 32), quadCount_)) {}

    std::unique_ptr<LayoutGenerator> clone() const override {
        return std::make_unique<TerrainLayoutGenerator>(project_, recipeIndex_);
    }

    std::optional<LayoutFailure> generateLayout(Seed seed, Layout& layout) override {
        layout = {};
        if (!terrain_ || terrain_.use_count() > 1)
            terrain_ = std::make_shared<Terrain>();
        generateTerrain(project_.recipes[recipeIndex_], project_.cellSize, seed, Int2{0}, recipe_.mapSize, *terrain_);
        return {};
    }

    std::optional<LayoutFailure> completeLevel(Level& level) override {
        if (!prefabs_ || prefabs_.use_count() > 1)
            prefabs_ = std::make_shared<CopyOnWriteList<Room>>();
        level.generatedPrefabs = prefabs_;
        level.cellWidth = terrain_->scale.x;
        level.terrain = terrain_;
        GeneratedRoomBuilder rooms{*prefabs_, level, 0};
        for (int index = 0; index < patchCount_.x * patchCount_.y; ++index)
            addPatchRoom(index, deriveSeed(deriveSeed(level.seed, hashStreamName("rooms")), index), rooms);
        chooseStartAndGoal(level);
        if (!recipe_.spawnRules.empty())
            scatterSpawnPoints(rooms);
        return {};
    }

private:
    void addPatchRoom(int index, Seed seed, GeneratedRoomBuilder& rooms) const {
        const Int2 patch{index % patchCount_.x, index / patchCount_.x};
        const Int2 min = patch * quadCount_ / patchCount_;
        const Int2 size = (patch + 1) * quadCount_ / patchCount_ - min;
        const int height = static_cast<int>(std::min((settings_.heightScale + 4) / project_.cellSize.y, 1e6)) + 1;
        const Box cells{{min.x, 0, min.y}, {size.x, height, size.y}};
        Room& room = rooms.addRoom("ground", cells.position);
        rooms.layout.rooms.back().seed = seed;
        room.tags.emplace_back(outdoorsTag);
        room.boxes = {{Int3{0}, cells.size}};
        room.sockets.reserve(4);
        for (const Face face : {Face::MinusX, Face::MinusZ}) {
            if (cells.position[getAxis(face)] == 0)
                continue;
            const int neighbour = index - (face == Face::MinusX ? 1 : patchCount_.x);
            Box edge = cells;
            edge.size[getAxis(face)] = 1;
            const int socket = addSocket(room, {cells.position}, edge, face, passageSocketType);
            edge.position += getNormal(face);
            const int neighbourSocket = addSocket(rooms.editPrefab(neighbour), rooms.layout.rooms[neighbour].placement,
                                                  edge, getOppositeFace(face), passageSocketType);
            rooms.layout.doors.push_back({{neighbour, index}, {neighbourSocket, socket}});
        }
    }

    /// The start is the patch above water nearest the centre; the goal is the one farthest from the start.
    void chooseStartAndGoal(Level& level) const {
        const auto findRoomByDistance = [&](Real3 from, double sign) {
            std::tuple<bool, double, int> best{false, -1e300, 0};
            for (int room = 0; room < std::ssize(level.layout.rooms); ++room) {
                const Real3 anchor = findFreeRoomPosition(level, room);
                const Real3 offset = anchor - from;
                best = std::max(best, {anchor.y >= settings_.waterLevel * settings_.heightScale,
                                       sign * (offset.x * offset.x + offset.z * offset.z), room});
            }
            return std::get<2>(best);
        };
        const Real3 centre = terrain_->toWorldPosition(Vec3(quadCount_.x, 0, quadCount_.y) / 2.0F);
        level.layout.start = findRoomByDistance(centre, -1);
        level.layout.goal = findRoomByDistance(findFreeRoomPosition(level, level.layout.start), 1);
    }

    void scatterSpawnPoints(GeneratedRoomBuilder& rooms) const {
        DensitySampler sampler(recipe_);
        for (int index = 0; index < std::ssize(rooms.layout.rooms); ++index) {
            Room& room = rooms.editPrefab(index);
            sampler.setRoomSeed(rooms.layout.rooms[index].seed);
            const Int3 origin = rooms.layout.rooms[index].placement.position;
            if (index == rooms.layout.start)
                continue;
            forEachTileIn(getFootprint(room.boxes.front()), [&](Int2 localCell) {
                const Int2 sample = Int2{origin.x, origin.z} + localCell;
                const std::size_t quadIndex = static_cast<std::size_t>(sample.y) * quadCount_.x + sample.x;
                if (!sampler.tryAddSpawnPoint(quadIndex, false, room, {localCell.x + 0.5, 0, localCell.y + 0.5}))
                    return;
                const float height = terrain_->getHeight(Vec2(sample) + 0.5F);
                room.spawnPoints.back().position.y = height * settings_.heightScale / project_.cellSize.y;
                if (height < settings_.waterLevel)
                    room.spawnPoints.pop_back();
            });
        }
    }

    const Project& project_;
    int recipeIndex_;
    const Recipe& recipe_;
    const TerrainSettings& settings_;
    Int2 quadCount_;
    Int2 patchCount_;
    /// Each is reused when no level references it.
    std::shared_ptr<CopyOnWriteList<Room>> prefabs_;
    std::shared_ptr<Terrain> terrain_;
};

/// In level cells.
std::vector<Box> collectOccupiedBoxes(const Level& level) {
    if (level.isOutdoorTileMap())
        return {{Int3{0}, {level.tileMap->size.x, 1, level.tileMap->size.y}}};
    std::vector<Box> boxes;
    for (int room = 0; room < std::ssize(level.layout.rooms); ++room)
        for (const Box& box : level.getPrefab(room).boxes)
            boxes.push_back(level.layout.rooms[room].placement.transformBox(box));
    return boxes;
}

/// Chamfer distance transform from the zeros in `clearance`: 3 per straight step and 4 per diagonal step.
void computeDistanceField(Terrain& terrain) {
    const Int2 size = terrain.field.size;
    for (const int direction : {1, -1}) {
        for (int z = direction > 0 ? 1 : size.y - 2; z > 0 && z < size.y - 1; z += direction) {
            for (int x = direction > 0 ? 1 : size.x - 2; x > 0 && x < size.x - 1; x += direction) {
                std::uint8_t* current = &terrain.distanceToLevel[static_cast<std::size_t>(z) * size.x + x];
                const std::uint8_t* previousRow = current - direction * size.x;
                *current = std::min({int{*current}, current[-direction] + 3, previousRow[0] + 3, previousRow[-1] + 4,
                                     previousRow[1] + 4});
            }
        }
    }
}

/// Returns the flattened height: the mean height of the replaced samples, but above the water level.
float flattenUnderLevel(Terrain& terrain) {
    std::vector<float>& heights = terrain.field.heights;
    double sum = 0;
    for (std::size_t sample = 0; sample < heights.size(); ++sample)
        sum += terrain.distanceToLevel[sample] == 0 ? heights[sample] : 0;
    const auto count = static_cast<double>(std::ranges::count(terrain.distanceToLevel, 0));
    const auto flatHeight =
        static_cast<float>(std::min(1.0, std::max(sum / count, terrain.recipe->terrainSettings.waterLevel + 0.05)));
    for (std::size_t sample = 0; sample < heights.size(); ++sample) {
        const float blend =
            static_cast<float>(std::max(terrain.distanceToLevel[sample] - 4, 0)) / (3 * (blendDistance - 2));
        if (blend < 1)
            heights[sample] = flatHeight + (heights[sample] - flatHeight) * (blend * blend * (3 - 2 * blend));
    }
    return flatHeight;
}

} // namespace

template <>
std::unique_ptr<LayoutGenerator> makeGeneratorForMethod<Method::Terrain>(const LayoutInputs& inputs) {
    const auto& [project, recipeIndex, request] = inputs;
    checkTerrainRecipe(project, recipeIndex);
    const Recipe& recipe = *project.recipes[recipeIndex];
    checkDensityLimits(recipe, makeRecipePath(recipeIndex), static_cast<double>(recipe.mapSize.x) * recipe.mapSize.y);
    return std::make_unique<TerrainLayoutGenerator>(project, recipeIndex);
}

int findBaseTerrainRecipe(const Project& project, int recipeIndex) {
    const Recipe& recipe = *project.recipes[recipeIndex];
    const int baseIndex =
        recipe.hasCapability(capability::HeightField) ? -1 : findIndexById(project.recipes, recipe.terrainRecipe);
    if (baseIndex < 0)
        return -1;
    if (!project.recipes[baseIndex]->hasCapability(capability::HeightField))
        throwConstraintError(makeRecipePath(recipeIndex) / "terrain",
                             "A level can stand only on a recipe whose method is terrain, and " + recipe.terrainRecipe +
                                 " is not one.");
    checkTerrainRecipe(project, baseIndex);
    return baseIndex;
}

std::optional<LayoutFailure> placeOnTerrain(int terrainRecipe, Level& level) {
    const std::vector<Box> boxes = collectOccupiedBoxes(level);
    const Box levelBounds = std::ranges::fold_left(boxes, boxes.front(), std::mem_fn(&Box::getUnion));
    const CopyOnWrite<Recipe>& recipe = level.project->recipes[terrainRecipe];
    const Int2 size = glm::max(recipe->mapSize, Int2{levelBounds.size.x, levelBounds.size.z} + 2 * blendDistance + 4);
    if (std::max(size.x, size.y) > limits::samplesPerAxis)
        return LayoutFailure{
            makeError(makeRecipePath(findIndexById(level.project->recipes, level.request.recipe)) / "terrain",
                      std::format("The level is {}×{} cells, and a terrain has at most {} samples each way.",
                                  levelBounds.size.x, levelBounds.size.z, limits::samplesPerAxis))};

    const Real3 cellSize = level.getCellSize();
    const auto terrain = std::make_shared<Terrain>();
    generateTerrain(recipe, cellSize, level.seed, Int2{0}, size, *terrain);
    terrain->origin = Real3(levelBounds.position + levelBounds.size / 2) * cellSize -
                      Real3(Int3{size.x, 0, size.y} / 2) * terrain->scale;
    terrain->distanceToLevel.assign(terrain->field.heights.size(), 255);
    const auto toSamples = [&](Int3 corner) {
        const Real3 offset = Real3(corner) * cellSize - terrain->origin;
        return Real2{offset.x / terrain->scale.x, offset.z / terrain->scale.z};
    };
    for (const Box& box : boxes) {
        const Int2 first(glm::floor(toSamples(box.position) + 1e-6));
        const Int2 last(glm::ceil(toSamples(box.getEnd()) - 1e-6));
        for (int z = first.y; z <= last.y; ++z)
            std::fill_n(&terrain->distanceToLevel[static_cast<std::size_t>(z) * size.x + first.x], last.x - first.x + 1,
                        0);
    }
    computeDistanceField(*terrain);
    // The lowest floor is 0.1 m above the terrain, to avoid z-fighting.
    terrain->origin.y = levelBounds.position.y * cellSize.y - 0.1 - flattenUnderLevel(*terrain) * terrain->scale.y;
    level.terrain = terrain;
    return {};
}

} // namespace warren
