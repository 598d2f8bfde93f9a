#include "core/base/random.h"
#include "core/generation/prefabs/doorways.h"
#include "core/graph/flood_fill.h"
#include "core/model/project_file.h"
#include "core/runtime/c_api/level_object.h"
#include "core/runtime/endless_level.h"
#include "core/runtime/game_pack.h"
#include "core/runtime/generator.h"
#include "core/runtime/level_hash.h"
#include "core/runtime/resolve_request.h"

#include <format>
#include <map>

namespace warren {
namespace {

std::shared_ptr<const Project> readPackedProject(const GamePack& pack) {
    const auto project = std::make_shared<Project>(readProject(pack.projectJson, "The game's rules"));
    unpackHeightImages(pack.heightImages, *project);
    return project;
}

class ProjectObject : public HandleObject {
public:
    static constexpr const char* typeName = "project";

    explicit ProjectObject(const GamePack& pack)
        : project(readPackedProject(pack)), arrayBuilder(std::make_shared<const ObjectArrayBuilder>(*project)),
          meshes(pack.meshes), hash(pack.hash) {}

    /// Generators are pooled, because compiling a request is much slower than generating a level. Each is used by one
    /// thread at a time.
    Level generate(const GenerationRequest& request, Seed seed) {
        constexpr std::size_t maxIdleGenerators = 32;
        std::unique_ptr<Generator> generator = takeIdleGenerator(request);
        if (!generator)
            generator = std::make_unique<Generator>(project, request);
        Level level;
        std::optional<LayoutFailure> failure = generator->generate(seed, level);
        const std::lock_guard lock(mutex_);
        if (idleGenerators_.size() == maxIdleGenerators)
            idleGenerators_.erase(idleGenerators_.begin());
        idleGenerators_.emplace_back(request, std::move(generator));
        if (failure)
            throw JobError(std::move(failure->diagnostic));
        return level;
    }

    const std::shared_ptr<const Project> project;
    const std::shared_ptr<const ObjectArrayBuilder> arrayBuilder;
    const std::string meshes;
    const std::uint64_t hash;

private:
    using IdleGenerator = std::pair<GenerationRequest, std::unique_ptr<Generator>>;

    std::unique_ptr<Generator> takeIdleGenerator(const GenerationRequest& request) {
        const std::lock_guard lock(mutex_);
        const auto match = std::ranges::find(idleGenerators_, request, &IdleGenerator::first);
        if (match == idleGenerators_.end())
            return nullptr;
        std::unique_ptr<Generator> generator = std::move(match->second);
        idleGenerators_.erase(match);
        return generator;
    }

    std::mutex mutex_;
    std::vector<IdleGenerator> idleGenerators_;
};

struct EndlessLevelObject : ExclusiveHandleObject {
    static constexpr const char* typeName = "endless level";

    EndlessLevelObject(const ProjectObject& projectObject, const GenerationRequest& request, Seed seed)
        : level(projectObject.project, request, seed), arrayBuilder(projectObject.arrayBuilder) {}

    EndlessLevel level;
    std::shared_ptr<const ObjectArrayBuilder> arrayBuilder;
};

Seed getSettingsSeed(const warren_settings& settings) {
    return settings.seed_text ? parseSeed(settings.seed_text) : settings.seed;
}

GenerationRequest toGenerationRequest(const warren_settings& settings) {
    if (settings.struct_size != sizeof settings)
        throw ApiError(WARREN_BAD_ARGUMENT, "settings.struct_size is wrong. Call warren_default_settings first.");
    if (settings.step_budget < 0)
        throw InputError("settings.step_budget must be at least 0.");
    const auto orEmpty = [](const char* text) { return text ? text : ""; };
    GenerationRequest request{orEmpty(settings.recipe), orEmpty(settings.difficulty), orEmpty(settings.size)};
    request.playerCount = settings.players;
    request.savedLevel = orEmpty(settings.saved_level);
    request.stepBudget = settings.step_budget;
    if (settings.rooms != 0)
        request.roomCount = settings.rooms;
    if (settings.loadout)
        request.loadout = splitCommaSeparated(settings.loadout);
    return request;
}

std::vector<std::int32_t> findRoomsNear(const LevelSpatialIndex& spatialIndex, int room, int maxDoorCount) {
    // A map, so that the cost is independent of the level's size.
    std::map<int, int> doorCounts{{room, 0}};
    return floodFill<std::int32_t>({room}, [&](int current, auto enqueue) {
        const int doorCount = doorCounts[current] + 1;
        for (const LevelSpatialIndex::Exit& exit : spatialIndex.getExits(current))
            if (doorCount <= maxDoorCount && doorCounts.try_emplace(exit.targetRoom, doorCount).second)
                enqueue(exit.targetRoom);
    });
}

} // namespace
} // namespace warren

using namespace warren;

warren_status warren_load(warren_context* context, const void* bytes, size_t size, warren_project* project,
                          warren_error* error) {
    return translateExceptions(error, [&] {
        requireNonNull(project, "project") = 0;
        *project = requireNonNull(context, "context")
                       .addObject(std::make_shared<ProjectObject>(parseGamePack(requireBytes(bytes, size))));
    });
}

warren_status warren_describe_project(warren_context* context, warren_project project, warren_project_info* info,
                                      warren_error* error) {
    return callWithObject<ProjectObject>(context, project, error, [&](const ProjectObject& object) {
        const auto strings = object.arrayBuilder->getStrings();
        requireNonNull(info, "info") = {
            object.hash, strings.data(), object.meshes.empty() ? nullptr : object.meshes.data(),
            static_cast<std::uint32_t>(strings.size()), static_cast<std::uint32_t>(object.meshes.size())};
    });
}

void warren_default_settings(warren_settings* settings) {
    if (settings)
        *settings = {.struct_size = sizeof *settings, .players = 1};
}

warren_status warren_generate(warren_context* context, warren_project project, const warren_settings* settings,
                              warren_level* level, warren_error* error) {
    return translateExceptions(error, [&] {
        requireNonNull(level, "level") = 0;
        const auto projectObject = requireObject<ProjectObject>(context, project);
        const GenerationRequest request = toGenerationRequest(requireNonNull(settings, "settings"));
        Level generated = projectObject->generate(request, getSettingsSeed(*settings));
        *level = context->addObject(std::make_shared<LevelObject>(std::move(generated), projectObject->arrayBuilder));
    });
}

warren_status warren_describe_level(warren_context* context, warren_level level, warren_level_info* info,
                                    warren_error* error) {
    return callWithObject<LevelObject>(context, level, error, [&](LevelObject& object) {
        const Layout& layout = object.level.layout;
        requireNonNull(info, "info") = {hashLevel(object.level), object.level.seed, layout.start, layout.goal};
        if (layout.rooms.empty())
            return;
        copyPoint(findFreeRoomPosition(object.level, layout.start), info->start);
        copyPoint(findFreeRoomPosition(object.level, layout.goal), info->goal);
    });
}

warren_status warren_read(warren_context* context, warren_level level, int32_t kind, warren_object* objects,
                          uint32_t capacity, uint32_t* count, warren_error* error) {
    return callWithObject<LevelObject>(context, level, error, [&](LevelObject& object) {
        if (prepareOutputBuffer(ObjectArrayBuilder::countObjects(object.level, kind), objects, capacity, count))
            object.getArrayBuilder().writeObjects(object.level, kind, objects);
    });
}

warren_status warren_room_at(warren_context* context, warren_level level, float x, float y, float z, int32_t* room,
                             warren_error* error) {
    return callWithObject<LevelObject>(context, level, error, [&](LevelObject& object) {
        requireNonNull(room, "room") = object.getSpatialIndex().findRoomAt({x, y, z});
    });
}

warren_status warren_rooms_near(warren_context* context, warren_level level, int32_t room, int32_t doors,
                                int32_t* rooms, uint32_t capacity, uint32_t* count, warren_error* error) {
    return callWithObject<LevelObject>(context, level, error, [&](LevelObject& object) {
        if (room < 0 || room >= std::ssize(object.level.layout.rooms))
            throw InputError(std::format("The room index {} is out of range.", room));
        copyToBuffer(findRoomsNear(object.getSpatialIndex(), room, doors), rooms, capacity, count);
    });
}

warren_status warren_start_endless(warren_context* context, warren_project project, const warren_settings* settings,
                                   warren_endless* endless, float* start, warren_error* error) {
    return translateExceptions(error, [&] {
        requireNonNull(endless, "endless") = 0;
        requireNonNull(start, "start");
        const auto projectObject = requireObject<ProjectObject>(context, project);
        const GenerationRequest request = toGenerationRequest(requireNonNull(settings, "settings"));
        auto created = std::make_shared<EndlessLevelObject>(*projectObject, request, getSettingsSeed(*settings));
        const Real3 position = created->level.getStartPosition();
        created->level.updateUntilIdle({&position, 1});
        copyPoint(position, start);
        *endless = context->addObject(std::move(created));
    });
}

warren_status warren_update_endless(warren_context* context, warren_endless endless, const float* feet, int32_t players,
                                    int32_t* changed, warren_error* error) {
    return callWithObject<EndlessLevelObject>(context, endless, error, [&](EndlessLevelObject& object) {
        requireNonNull(changed, "changed") = 0;
        const EndlessLevel::RegionChange change = object.level.update(readPlayerPositions(feet, players));
        *changed = change.kind != EndlessLevel::RegionChange::Kind::None;
    });
}

warren_status warren_endless_level(warren_context* context, warren_endless endless, warren_level* level,
                                   warren_error* error) {
    return callWithObject<EndlessLevelObject>(context, endless, error, [&](EndlessLevelObject& object) {
        requireNonNull(level, "level") = 0;
        *level = context->addObject(std::make_shared<LevelObject>(object.level.getMergedLevel(), object.arrayBuilder));
    });
}
