#include "core/analysis/checks/project_checker.h"

#include "core/analysis/checks/room_checks.h"
#include "core/analysis/checks/socket_compatibility.h"
#include "core/base/name_suggestion.h"
#include "core/base/strings.h"
#include "core/model/property_editing.h"
#include "core/model/recipe.h"
#include "core/model/stored_layout.h"
#include "core/model/validation.h"
#include "core/project/map_import.h"
#include "core/reflection/json_writing.h"
#include "core/runtime/generator.h"
#include "core/scene/built_in/pieces.h"
#include "core/scene/style_catalogue.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <ranges>
#include <set>
#include <utility>

namespace warren {
namespace {

void addNameSuggestionFix(const std::string& name, const std::vector<std::string>& knownNames, Diagnostic& diagnostic) {
    if (const std::string suggestion = findClosestName(name, knownNames); !suggestion.empty())
        diagnostic.fix = {"Use " + suggestion, [path = diagnostic.path, suggestion](Project& project) {
                              setValue(project, path, toJsonString(suggestion));
                          }};
}

void checkKnownName(const std::string& name, const std::vector<std::string>& knownNames, const PropertyPath& path,
                    Diagnostics& diagnostics) {
    if (name.empty() || std::ranges::contains(knownNames, name))
        return;
    diagnostics.push_back(makeWarning(
        path, path.segments.back() == "piece" ? std::format("There is no piece \"{}\", so a box is used instead.", name)
                                              : std::format("There is no built-in {} \"{}\". Choose from {}.",
                                                            path.segments.back(), name, formatList(knownNames, "or"))));
    addNameSuggestionFix(name, knownNames, diagnostics.back());
}

void checkUniqueMapObjects(const Project& project, Diagnostics& diagnostics) {
    const std::vector<std::string> knownNames = listMapObjectNames(project);
    for (std::size_t index = 0; index < project.mapRules->uniqueObjects.size(); ++index) {
        const std::string& name = project.mapRules->uniqueObjects[index].object;
        if (name.empty() || std::ranges::binary_search(knownNames, name))
            continue;
        diagnostics.push_back(makeWarning(PropertyPath{} / "maps" / "once" / index / "object",
                                          std::format("No room's map contains an object named \"{}\".", name)));
        addNameSuggestionFix(name, knownNames, diagnostics.back());
    }
}

void checkThemes(const Project& project, Diagnostics& diagnostics) {
    std::vector<std::string> pieces = getIds(project, collections::pieces);
    pieces.append_range(getBuiltInPieceNames());
    for (std::size_t index = 0; index < project.themes.size(); ++index) {
        const Theme& theme = *project.themes[index];
        const PropertyPath path = PropertyPath{} / collections::themes / index;
        checkKnownName(theme.preset, getBuiltInStyleNames(), path / "look", diagnostics);
        for (const auto& [key, surface] :
             {std::pair{"floor", &theme.floor}, {"wall", &theme.wall}, {"ceiling", &theme.ceiling}}) {
            checkKnownName(surface->material, getBuiltInMaterialNames(), path / key / "material", diagnostics);
            checkKnownName(surface->piece, pieces, path / key / "piece", diagnostics);
        }
    }
}

/// Returns an error if every seed fails, and a warning if only some do.
std::optional<Diagnostic> checkGeneration(const std::shared_ptr<const Project>& project,
                                          const GenerationRequest& request, int seedCount, const PropertyPath& path) {
    std::optional<Diagnostic> diagnostic;
    try {
        Generator generator(project, request);
        Level level;
        int failedCount = 0;
        for (int seed = 0; seed < seedCount; ++seed) {
            if (const std::optional<LayoutFailure> failure = generator.generateLayout(seed, level)) {
                diagnostic = failure->diagnostic;
                diagnostic->message.insert(0, request.savedLevel.empty() ? std::format("Seed {}: ", seed) : "");
                diagnostic->severity = ++failedCount == seedCount ? Severity::Error : Severity::Warning;
            }
        }
    } catch (const JobError& error) {
        diagnostic = error.diagnostic;
    } catch (const InputError& error) {
        diagnostic = makeError(path, error.what());
    }
    if (diagnostic && diagnostic->path.segments.empty())
        diagnostic->path = path;
    return diagnostic;
}

void checkRecipes(const Project& project, const std::stop_token& stopToken, Diagnostics& diagnostics) {
    constexpr int maxTestedRoomCount = 2000;
    const auto snapshot = std::make_shared<const Project>(project);
    std::set<std::string> reportedMessages;
    const auto checkRequest = [&](const GenerationRequest& request, int seedCount, const PropertyPath& path) {
        auto diagnostic =
            stopToken.stop_requested() ? std::nullopt : checkGeneration(snapshot, request, seedCount, path);
        if (diagnostic && reportedMessages.insert(diagnostic->message).second)
            diagnostics.push_back(std::move(*diagnostic));
    };
    for (std::size_t index = 0; index < project.recipes.size(); ++index) {
        const Recipe& recipe = *project.recipes[index];
        const int seedCount =
            recipe.grow.roomCount <= maxTestedRoomCount && recipe.hasCapability(capability::PrefabPlacement) ? 3 : 0;
        const PropertyPath path = PropertyPath{} / collections::recipes / index;
        checkRequest({recipe.id}, seedCount, path);
        for (const std::string& difficulty : std::views::drop(project.difficulties, 1))
            checkRequest({recipe.id, difficulty}, 0, path);
    }
    for (std::size_t index = 0; index < project.savedLevels.size(); ++index)
        checkRequest({.savedLevel = project.savedLevels[index]->id}, 1,
                     PropertyPath{} / collections::savedLevels / index);
}

/// Wall pieces leave the least free space, so rooms are checked in the first theme that has them. Returns -1 for none.
int findWallPieceTheme(const Project& project) {
    const auto match = std::ranges::find_if(project.themes, [](auto& theme) { return !theme->wall.piece.empty(); });
    return match == project.themes.end() ? -1 : static_cast<int>(match - project.themes.begin());
}

Diagnostics checkRoomGeometry(const Project& project, std::size_t index, const Assets& assets, SceneBuilder& builder) {
    const Room& room = *project.rooms[index];
    // The door connectivity of a tile map is computed from its tiles instead.
    if (room.boxes.empty() || room.map || (room.mesh && !assets.findMesh(room.mesh->file, room.mesh->node)))
        return {};
    Scene scene = builder.buildPrefabScene(project, static_cast<int>(index), findWallPieceTheme(project), assets);
    std::erase_if(scene.instances, [&](const Instance& instance) {
        return instance.kind == InstanceKind::Prop &&
               (room.props[instance.itemIndex].role != PropRole::Obstacle ||
                scene.meshes[instance.meshIndex] == findBuiltInPiece("placeholder"));
    });
    Diagnostics diagnostics;
    checkTraversability(project, index, scene, diagnostics);
    checkSpawnPoints(project, index, scene, diagnostics);
    return diagnostics;
}

Diagnostics runNonGeometryChecks(const Project& project, const std::stop_token& stopToken) {
    Diagnostics diagnostics = validateProject(project);
    if (!std::ranges::contains(diagnostics, Severity::Error, &Diagnostic::severity))
        checkRecipes(project, stopToken, diagnostics);
    checkThemes(project, diagnostics);
    checkUniqueMapObjects(project, diagnostics);
    checkSocketCompatibility(project, diagnostics);
    return diagnostics;
}

} // namespace

Diagnostics ProjectChecker::checkProject(const Project& project, const Assets& assets,
                                         const std::stop_token& stopToken) {
    Diagnostics diagnostics = runNonGeometryChecks(project, stopToken);
    const int theme = findWallPieceTheme(project);
    const Dependencies dependencies{project.cellSize, project.player, project.pieces,
                                    theme < 0 ? std::nullopt : std::optional(project.themes[theme]), assets};
    auto previousCache = std::exchange(cache_, {});
    if (std::exchange(dependencies_, dependencies) == dependencies)
        for (const CopyOnWrite<Room>& room : project.rooms)
            cache_.insert(previousCache.extract(&*room));
    for (std::size_t index = 0; index < project.rooms.size() && !stopToken.stop_requested(); ++index) {
        CacheEntry& entry = cache_[&*project.rooms[index]];
        if (!entry.room || (entry.roomIndex != index && !entry.diagnostics.empty()))
            entry = {project.rooms[index], index, checkRoomGeometry(project, index, assets, builder_)};
        diagnostics.append_range(entry.diagnostics);
    }
    return diagnostics;
}

Diagnostics checkProject(const Project& project, const Assets& assets) {
    Diagnostics diagnostics = runNonGeometryChecks(project, {});
    std::vector<Diagnostics> diagnosticsByRoom(project.rooms.size());
    tbb::parallel_for(tbb::blocked_range<std::size_t>(0, diagnosticsByRoom.size(), 4), [&](const auto& range) {
        SceneBuilder builder;
        for (std::size_t index = range.begin(); index < range.end(); ++index)
            diagnosticsByRoom[index] = checkRoomGeometry(project, index, assets, builder);
    });
    diagnostics.append_range(std::views::join(diagnosticsByRoom));
    return diagnostics;
}

} // namespace warren
