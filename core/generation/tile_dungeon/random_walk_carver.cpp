#include "core/generation/tile_dungeon/carve_context.h"

// Turns and room edges lie on every second tile, so that two corridors are never adjacent.
namespace warren {
namespace {

class RandomWalkCarver {
public:
    explicit RandomWalkCarver(CarveContext& context)
        : context_(context), settings_(context.settings), walkSettings_(context.recipe.randomWalk),
          random_(context.random), area_(context.area) {}

    void carveFloor() {
        const std::vector<RandomWalkAgent> defaultAgents(4);
        for (const RandomWalkAgent& agent : walkSettings_.agents.empty() ? defaultAgents : walkSettings_.agents)
            addAgent(agent);
        const int targetTileCount =
            walkSettings_.stepCount ? unlimited : static_cast<int>(settings_.fillFraction * area_.getArea());
        for (bool anyActive = true; anyActive;) {
            anyActive = false;
            for (Walker& walker : walkers_) {
                if (carvedTileCount_ >= targetTileCount || walker.remainingSteps < 2)
                    continue;
                anyActive = true;
                walkSegment(walker);
            }
        }
    }

private:
    struct Walker {
        Int2 position;
        int direction;
        int id;
        int remainingSteps;
    };

    Int2 snapToLattice(Int2 tile) const { return area_.min + (tile - area_.min) / 2 * 2; }

    void addAgent(const RandomWalkAgent& agent) {
        const int x = random_.nextInt(area_.min.x, area_.max.x - 1);
        const Int2 sampled = snapToLattice({x, random_.nextInt(area_.min.y, area_.max.y - 1)});
        const Int2 position = glm::clamp(agent.position.value_or(sampled), area_.min, area_.max - 1);
        const int direction =
            agent.direction == AgentDirection::Any ? random_.nextIndex(4) : static_cast<int>(agent.direction) - 1;
        // The default step limit stops an agent whose settings can never reach `fill`.
        const int stepCount = walkSettings_.stepCount.value_or(4 * area_.getArea());
        const auto id = static_cast<int>(walkers_.size());
        const Walker& walker = walkers_.emplace_back(snapToLattice(position), direction, id, stepCount);
        context_.startTile = context_.startTile.value_or(position);
        if (agent.startsWithRoom)
            tryCarveRoom(walker);
        for (const Int2 tile : {position, Int2{position.x, walker.position.y}, walker.position})
            carveTile(tile);
    }

    bool carveTile(Int2 position) {
        Tile& tile = context_.map.getRow(context_.floor, position.y)[position.x];
        if (tile != Tile::Rock)
            return false;
        tile = Tile::Corridor;
        ++carvedTileCount_;
        return true;
    }

    /// An agent usually turns instead of entering a room, or rooms would have too many doors.
    bool avoidsRoom(Int2 position, Int2 step) {
        const CarvedMap& map = context_.map;
        return map.getTile(context_.floor, position + step) == Tile::Rock &&
               map.getTile(context_.floor, position + 2 * step) == Tile::Room &&
               map.getTile(context_.floor, position) != Tile::Room && random_.nextBool(0.9);
    }

    void walkSegment(Walker& walker) {
        const Int2 from = walker.position;
        const Int2 step = tileDirections[walker.direction];
        const int previousCount = carvedTileCount_;
        while (walker.remainingSteps >= 2 && area_.contains(walker.position + 2 * step) &&
               !avoidsRoom(walker.position, step)) {
            walker.remainingSteps -= 2;
            carveTile(walker.position += step);
            // Turn less often on carved tiles, so that the agent reaches uncarved rock.
            const bool wasRock = carveTile(walker.position += step);
            if (random_.nextBool(wasRock ? settings_.turnChance : settings_.turnChance / 8))
                break;
        }
        if (walker.position == from && std::max(area_.getSize().x, area_.getSize().y) < 3)
            walker.remainingSteps = 0;
        if (carvedTileCount_ > previousCount) {
            context_.recordStep(CarveStep::Kind::Corridor,
                                TileRect::fromSize(from).getUnion(TileRect::fromSize(walker.position)), walker.id);
            int remainingAttempts = random_.nextBool(settings_.roomChance) ? 4 : 0;
            while (remainingAttempts > 0 && !tryCarveRoom(walker))
                --remainingAttempts;
        }
        walker.direction = (walker.direction + 1 + 2 * random_.nextIndex(2)) % 4;
    }

    bool tryCarveRoom(const Walker& walker) {
        Int2 size = context_.sampleRoomSize(area_.getSize());
        Int2 corner{0};
        for (const int axis : {0, 1}) {
            if (size[axis] % 2 == 0 && size[axis] > settings_.roomSize.min)
                --size[axis];
            const int position = walker.position[axis] - 2 * random_.nextIndex((size[axis] + 1) / 2);
            corner[axis] = std::clamp(position, area_.min[axis], area_.max[axis] - size[axis]);
        }
        const TileRect room = TileRect::fromSize(corner, size);
        CarvedMap& map = context_.map;
        if (!walkSettings_.mergeRooms &&
            containsTileIf(map, context_.floor, room.getExpanded(1), [](Tile tile) { return tile == Tile::Room; }))
            return false;
        int rockCount = 0;
        forEachTileIn(room, [&](Int2 tile) { rockCount += map.getRow(context_.floor, tile.y)[tile.x] == Tile::Rock; });
        // Reject a room that covers many corridors, since each would add a door.
        if (!walkSettings_.mergeRooms && room.getArea() - rockCount > size.x + size.y / 2)
            return false;
        carvedTileCount_ += rockCount;
        context_.carveRoom(room, walker.id);
        if (walkSettings_.mergeRooms)
            fillTiles(map, context_.floor, room, Tile::Cavern);
        return true;
    }

    CarveContext& context_;
    const TileDungeonSettings& settings_;
    const RandomWalkSettings& walkSettings_;
    Random& random_;
    TileRect area_;
    std::vector<Walker> walkers_;
    int carvedTileCount_ = 0;
};

} // namespace

void carveRandomWalk(CarveContext& context) {
    RandomWalkCarver(context).carveFloor();
}

} // namespace warren
