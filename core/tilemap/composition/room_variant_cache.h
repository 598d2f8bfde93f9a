#pragma once

#include "core/tilemap/collision_grid.h"
#include "core/tilemap/map_transform.h"
#include "core/tilemap/socket_uses.h"

namespace warren {

class Assets;
struct Level;

/// A room's map as placed in a level: oriented, with connected doors open and the others sealed.
struct RoomVariant {
    struct Object {
        const MapLayer* layer = nullptr;
        const MapObject* object = nullptr;
        /// In room cells, as in the source map. Unset for a wall or the boundary, which every instance has.
        std::optional<Real3> sourcePosition;
    };
    std::shared_ptr<const TileMap> map;
    /// In cells, before rotation.
    Int2 sourceSize{0};
    /// By object key.
    NameMap<Object> objects;
};

/// Builds each RoomVariant of a level once.
class RoomVariantCache {
public:
    RoomVariantCache(const Level& level, const Assets& assets);

    /// Throws JobError if the room's map is missing or changed, or its tile size differs from earlier rooms'.
    const RoomVariant& getVariant(int room);
    bool isSocketUsed(int room, int socket) const;

private:
    struct Source {
        std::shared_ptr<const TileMap> map;
        CollisionGrid grid;
        NameMap<Real3> objectPositions;
    };

    const Source& loadSource(int room);
    MapOrientation getMapOrientation(int room) const;
    [[noreturn]] void throwRoomError(int room, const char* key, std::string message) const;

    const Level& level_;
    const Assets& assets_;
    const MapRules& rules_;
    std::vector<std::vector<SocketUse>> usedSockets_;
    std::map<int, Source> sources_;
    std::map<std::tuple<int, bool, int, std::vector<SocketUse>>, RoomVariant> variants_;
    Int2 tileSize_{0};
    std::string lastRoomId_;
};

} // namespace warren
