#include "core/runtime/c_api/level_object.h"
#include "core/runtime/director.h"

#include <glm/gtc/type_ptr.hpp>

namespace warren {
namespace {

struct DirectorObject : ExclusiveHandleObject {
    static constexpr const char* typeName = "director";

    explicit DirectorObject(const Level& level) : director(level), spawnCount(level.spawns.size()) {}

    Director director;
    std::size_t spawnCount;
    std::vector<PlayerPosition> players;
    std::vector<warren_event> events;
};

} // namespace
} // namespace warren

using namespace warren;

warren_status warren_direct(warren_context* context, warren_level level, warren_director* director,
                            warren_error* error) {
    return translateExceptions(error, [&] {
        requireNonNull(director, "director") = 0;
        const auto object = requireObject<LevelObject>(context, level);
        if (object->level.layout.rooms.empty())
            throw InputError("level is a terrain chunk, which has no rooms or spawns for a director.");
        *director = context->addObject(std::make_shared<DirectorObject>(object->level));
    });
}

warren_status warren_update(warren_context* context, warren_director director, double seconds, const float* feet,
                            int32_t players, const warren_event** events, uint32_t* count, warren_error* error) {
    return callWithObject<DirectorObject>(context, director, error, [&](DirectorObject& object) {
        requireNonNull(events, "events") = nullptr;
        requireNonNull(count, "count") = 0;
        object.players.clear();
        for (const Real3& position : readPlayerPositions(feet, players))
            object.players.push_back({position});
        object.events.clear();
        for (const SpawnEvent& event : object.director.update(seconds, object.players))
            object.events.push_back(
                {event.seed, event.kind == SpawnEvent::Kind::Spawn, event.spawn, event.count, event.wave});
        *events = object.events.data();
        *count = static_cast<std::uint32_t>(object.events.size());
    });
}

warren_status warren_remove(warren_context* context, warren_director director, int32_t spawn, int32_t count,
                            warren_error* error) {
    return callWithObject<DirectorObject>(context, director, error,
                                          [&](auto& object) { object.director.reportRemoved(spawn, count); });
}

warren_status warren_wake(warren_context* context, warren_director director, int32_t spawn, warren_error* error) {
    return callWithObject<DirectorObject>(context, director, error,
                                          [&](auto& object) { object.director.wakeSpawn(spawn); });
}

warren_status warren_set_sight_test(warren_context* context, warren_director director, warren_sight_test test,
                                    void* user, warren_error* error) {
    const auto callback = [test, user](Real3 eye, Real3 target) {
        return test(user, glm::value_ptr(Vec3(eye)), glm::value_ptr(Vec3(target))) != 0;
    };
    return callWithObject<DirectorObject>(context, director, error, [&](DirectorObject& object) {
        object.director.setSightTest(test ? Director::SightTest(callback) : nullptr);
    });
}

warren_status warren_describe_director(warren_context* context, warren_director director, warren_director_info* info,
                                       warren_error* error) {
    return callWithObject<DirectorObject>(context, director, error, [&](const DirectorObject& object) {
        const Director& state = object.director;
        requireNonNull(info, "info") = {state.getKillCount(), state.getLiveEnemyCount(), state.getLiveItemCount(),
                                        state.getVisitedRoomCount(), state.isObjectiveMet() ? 1 : 0};
    });
}

warren_status warren_read_live(warren_context* context, warren_director director, int32_t* live, uint32_t capacity,
                               uint32_t* count, warren_error* error) {
    return callWithObject<DirectorObject>(context, director, error, [&](const DirectorObject& object) {
        if (prepareOutputBuffer(object.spawnCount, live, capacity, count))
            for (std::uint32_t spawn = 0; spawn < *count; ++spawn)
                live[spawn] = object.director.getLiveCount(static_cast<int>(spawn));
    });
}

warren_status warren_save(warren_context* context, warren_director director, char* bytes, uint32_t capacity,
                          uint32_t* count, warren_error* error) {
    return callWithObject<DirectorObject>(context, director, error, [&](const DirectorObject& object) {
        copyToBuffer(object.director.saveState(), bytes, capacity, count);
    });
}

warren_status warren_restore(warren_context* context, warren_director director, const void* bytes, size_t size,
                             warren_error* error) {
    return callWithObject<DirectorObject>(context, director, error, [&](DirectorObject& object) {
        object.director.restoreState(requireBytes(bytes, size));
    });
}
