#include "core/generation/populate/socket_variants.h"

#include "core/base/random.h"
#include "core/base/weighted_choice.h"
#include "core/model/level.h"
#include "core/model/project.h"
#include "core/model/room.h"
#include "core/model/theme.h"

namespace warren {
namespace {

const SocketVariant* selectSocketVariant(const Level& level, int room, int socket, int slideOffset,
                                         std::vector<SocketVariant> SocketType::* variants) {
    const Socket& prefabSocket = level.getPrefab(room).sockets[socket];
    const SocketType* type = findById(level.project->socketTypes, prefabSocket.type);
    if (!type || (type->*variants).empty())
        return nullptr;
    std::vector<double> weights;
    for (const SocketVariant& variant : type->*variants)
        weights.push_back(variant.weight.getValue(level.request.difficulty));
    const WeightedChoice choice(weights);
    const Seed stream = deriveSeed(level.layout.rooms[room].seed, hashStreamName("variants"));
    const Seed randomBits = deriveSeed(deriveSeed(stream, prefabSocket.uid), slideOffset);
    return choice.empty() ? nullptr : &(type->*variants)[choice.sampleIndex(randomBits)];
}

} // namespace

const SocketVariant* selectDoorVariant(const Level& level, const Door& door) {
    return selectSocketVariant(level, door.rooms[0], door.sockets[0], door.slideOffsets[0], &SocketType::doors);
}

const SocketVariant* selectCapVariant(const Level& level, int room, int socket) {
    return selectSocketVariant(level, room, socket, 0, &SocketType::caps);
}

} // namespace warren
