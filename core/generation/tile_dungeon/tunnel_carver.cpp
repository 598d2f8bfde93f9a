#include "core/generation/tile_dungeon/carve_context.h"

namespace warren {
namespace {

struct TunnelAgent {
    /// The minimum corner of the square at its tip, which is already carved.
    Int2 corner;
    int width;
    int direction;
    int id;

    TileRect getTip() const { return TileRect::fromSize(corner, Int2{width}); }
};

/// Returns the row of tiles at `distance` outside one `side` of `rect`.
TileRect getRowBeyond(const TileRect& rect, int side, int distance) {
    const Int2 min = side < 2 ? rect.max + distance - 1 : rect.min - distance;
    return side % 2 == 0 ? TileRect{{min.x, rect.min.y}, {min.x + 1, rect.max.y}}
                         : TileRect{{rect.min.x, min.y}, {rect.max.x, min.y + 1}};
}

/// Agents carve one segment each in turn. Rooms are added a few segments later, so they do not enclose the agents.
class TunnelCarver {
public:
    explicit TunnelCarver(CarveContext& context)
        : context_(context), settings_(context.settings), random_(context.random),
          targetTileCount_(static_cast<int>(context.settings.fillFraction * context.area.getArea())) {}

    void carveFloor() {
        carveStartRoom();
        while (carvedTileCount_ < targetTileCount_ &&
               (nextAgent_ < agents_.size() || !segments_.empty() || !pendingSegments_.empty())) {
            if (nextAgent_ < agents_.size())
                advanceAgent(agents_[nextAgent_++]);
            else if (pendingSegments_.empty())
                branchFromRandomSegment();
            if (!pendingSegments_.empty() && (nextAgent_ == agents_.size() || pendingSegments_.size() > 8))
                addRoomsToSegment();
        }
    }

private:
    struct Segment {
        TunnelAgent from;
        int length;
        int remainingAttempts = 3;
    };

    void carveStartRoom() {
        const TileRect& area = context_.area;
        const Int2 size = context_.sampleRoomSize(area.getSize());
        const Int2 freeSpace = area.getSize() - size;
        const int x = random_.nextInt(freeSpace.x / 3, freeSpace.x - freeSpace.x / 3);
        const Int2 corner = area.min + Int2{x, random_.nextInt(freeSpace.y / 3, freeSpace.y - freeSpace.y / 3)};
        context_.carveRoom(TileRect::fromSize(corner, size), 0);
        context_.startTile = corner;
        carvedTileCount_ = size.x * size.y;
        const int width = std::min({context_.recipe.tunnel.tunnelWidth.max, size.x, size.y});
        for (int side = 0; side < 4; ++side)
            agents_.push_back({corner + (size - width) * (tileDirections[side] + 1) / 2, width, side, nextId_++});
    }

    bool hasOpenTile(const TileRect& rect) const {
        return containsTileIf(context_.map, context_.floor, rect, isWalkable);
    }

    /// Returns how far `agent` can carve while leaving a wall between itself and all open tiles.
    int measureClearLength(const TunnelAgent& agent, int maxLength) const {
        const TileRect tip = agent.getTip();
        const auto isClear = [&](int tipDistance, int marginDistance) {
            return context_.area.contains(getRowBeyond(tip, agent.direction, tipDistance)) &&
                   !hasOpenTile(getRowBeyond(tip.getExpanded(1), agent.direction, marginDistance));
        };
        if (!isClear(1, 0))
            return 0;
        int clearLength = 0;
        while (clearLength < maxLength && isClear(clearLength + 1, clearLength + 1))
            ++clearLength;
        return clearLength;
    }

    void carveSegment(const TunnelAgent& agent, int length) {
        const TileRect tip = agent.getTip();
        context_.carveCorridor(
            getRowBeyond(tip, agent.direction, 1).getUnion(getRowBeyond(tip, agent.direction, length)), agent.id);
        carvedTileCount_ += length * agent.width;
    }

    void advanceAgent(TunnelAgent agent) {
        const int targetLength =
            (random_.nextInt(settings_.roomSize.min, settings_.roomSize.max) + 3) * (agent.width + 1) / 2;
        const int clearLength = measureClearLength(agent, targetLength);
        if (clearLength < targetLength && clearLength > 0 && random_.nextBool(2 * settings_.loopCorridorChance) &&
            meetsOpenRow(agent, clearLength + 2))
            return carveSegment(agent, clearLength + 1);
        // A blocked agent stops early, to leave space for a room at the end of its tunnel.
        const int length = clearLength < targetLength ? clearLength - settings_.roomSize.min - 1 : clearLength;
        if (length < agent.width + 2)
            return;
        carveSegment(agent, length);
        pendingSegments_.push_back({agent, length});
        agent.corner += tileDirections[agent.direction] * length;

        const int side = (agent.direction + 1 + 2 * random_.nextIndex(2)) % 4;
        if (random_.nextBool(0.6))
            addBranch(agent, side ^ 2);
        if (clearLength < targetLength || random_.nextBool(settings_.turnChance))
            agent.direction = side;
        agents_.push_back(agent);
    }

    bool meetsOpenRow(const TunnelAgent& agent, int distance) const {
        const TileRect row = getRowBeyond(agent.getTip(), agent.direction, distance);
        return context_.area.contains(row) &&
               !containsTileIf(context_.map, context_.floor, row, std::not_fn(isWalkable));
    }

    void addBranch(const TunnelAgent& parent, int direction) {
        const int width = std::min(
            parent.width, std::max(context_.recipe.tunnel.tunnelWidth.min, parent.width - random_.nextIndex(2)));
        agents_.push_back({parent.corner + (parent.width - width) * (tileDirections[direction] + 1) / 2, width,
                           direction, nextId_++ % 30'000});
    }

    void branchFromRandomSegment() {
        Segment& segment = segments_[random_.nextIndex(segments_.size())];
        TunnelAgent agent = segment.from;
        agent.corner += tileDirections[agent.direction] * random_.nextInt(agent.width, segment.length);
        addBranch(agent, (agent.direction + 1 + 2 * random_.nextIndex(2)) % 4);
        if (--segment.remainingAttempts == 0) {
            segment = segments_.back();
            segments_.pop_back();
        }
    }

    void addRoomsToSegment() {
        std::swap(pendingSegments_[random_.nextIndex(pendingSegments_.size())], pendingSegments_.back());
        TunnelAgent agent = segments_.emplace_back(pendingSegments_.back()).from;
        pendingSegments_.pop_back();
        const int length = segments_.back().length;
        for (int offset = 1; offset <= length; ++offset) {
            agent.corner += tileDirections[agent.direction];
            for (const int quarterTurns : {1, 3})
                if (offset > agent.width && random_.nextBool(settings_.roomChance))
                    tryCarveRoom(agent, (agent.direction + quarterTurns) % 4);
        }
        if (settings_.roomChance > 0)
            tryCarveRoom(agent, agent.direction);
    }

    void tryCarveRoom(const TunnelAgent& agent, int side) {
        const TileRect wall = getRowBeyond(agent.getTip(), side, 1);
        const Int2 door{(wall.min.x + wall.max.x - 1) / 2, (wall.min.y + wall.max.y - 1) / 2};
        const Int2 size = context_.sampleRoomSize(Int2{unlimited});
        const int axis = side % 2;
        Int2 corner = door;
        corner[axis] += side < 2 ? 1 : -size[axis];
        corner[1 - axis] -= random_.nextIndex(size[1 - axis]);
        const TileRect room = TileRect::fromSize(corner, size);
        if (!context_.area.contains(room) || hasOpenTile(room.getExpanded(1)))
            return;
        context_.carveCorridor(TileRect::fromSize(door), agent.id);
        context_.carveRoom(room, agent.id);
        carvedTileCount_ += room.getArea() + 1;
    }

    CarveContext& context_;
    const TileDungeonSettings& settings_;
    Random& random_;
    int targetTileCount_;
    int carvedTileCount_ = 0;
    int nextId_ = 0;
    std::vector<TunnelAgent> agents_;
    std::size_t nextAgent_ = 0;
    std::vector<Segment> pendingSegments_;
    std::vector<Segment> segments_;
};

} // namespace

void carveTunnels(CarveContext& context) {
    TunnelCarver(context).carveFloor();
}

} // namespace warren
