#include "core/editing/project_items.h"

#include "core/base/unique_name_generator.h"
#include "core/model/export_target.h"
#include "core/model/project_file.h"
#include "core/model/property_editing.h"
#include "core/model/recipe.h"
#include "core/model/room.h"
#include "core/model/spawning.h"
#include "core/model/stored_layout.h"
#include "core/model/theme.h"
#include "core/project/links.h"
#include "core/reflection/json_writing.h"

#include <algorithm>
#include <charconv>
#include <format>
#include <ranges>
#include <set>

namespace warren {
namespace {

/// Prefix of the keys that count a serialized project's selected items, as opposed to their dependencies.
constexpr const char* selectedCountKey = "picked";

/// Calls `visit` with the Project member pointer and the CollectionInfo of each library collection.
void forEachCollection(const auto& visit) {
    using Info = CollectionInfo;
    constexpr const char* roomFields = R"(, "boxes": [{"at": [0, 0, 0], "size": [3, 1, 3]}])";
    constexpr const char* recipeFields = R"(, "method": "grow", "rooms": 12)";
    constexpr const char* entityFields = R"(, "kind": "enemy", "health": 100)";
    visit(&Project::rooms, Info{collections::rooms, "Rooms", "room", "room", roomFields});
    visit(&Project::pieces, Info{collections::pieces, "Pieces", "piece", "piece"});
    visit(&Project::recipes, Info{collections::recipes, "Recipes", "recipe", "flow", recipeFields});
    visit(&Project::savedLevels, Info{collections::savedLevels, "Saved levels", "saved level", "star"});
    visit(&Project::tables, Info{collections::tables, "Spawn tables", "table", "spawns"});
    visit(&Project::entities, Info{collections::entities, "Entities", "entity", "entity", entityFields});
    visit(&Project::weapons, Info{collections::weapons, "Weapons", "weapon", "weapon"});
    visit(&Project::themes, Info{collections::themes, "Themes", "theme", "theme"});
    visit(&Project::socketTypes, Info{collections::socketTypes, "Socket types", "socket type", "socket"});
    visit(&Project::sizes, Info{collections::sizes, "Sizes", "size", "frame", R"(, "rooms": 20)"});
    visit(&Project::exportTargets,
          Info{collections::exportTargets, "Export targets", "export target", "export", R"(, "file": "level.glb")"});
}

/// Appends copies of `source`'s items under unique ids and returns their paths. `source` must not alias `project`.
Selection copyProjectItems(Project& project, const Project& source, const Selection& itemPaths) {
    NameMap<UniqueNameGenerator> nameGenerators;
    Selection copies;
    for (const PropertyPath& itemPath : itemPaths) {
        const std::string& collection = itemPath.segments[0];
        if (!nameGenerators.contains(collection))
            nameGenerators.emplace(collection, getIds(project, collection));
        const std::size_t maxItems = getProjectDescriptor().findField(collection)->maxItems;
        forEachCollection([&](auto member, const CollectionInfo& info) {
            if (info.key != collection)
                return;
            auto& items = project.*member;
            if (items.size() >= maxItems)
                throw InputError(std::format("A project can have at most {} {}.", maxItems, collection));
            copies.push_back(PropertyPath{} / collection / items.size());
            auto& copy = items.emplace_back((source.*member)[itemPath.getIndex(1)]).edit();
            copy.id = nameGenerators.at(collection).generateName(copy.id);
        });
    }
    return copies;
}

/// Maps each item's path to the paths of the items that it references.
std::multimap<PropertyPath, PropertyPath> collectReferences(const Project& project) {
    std::map<std::pair<std::string_view, std::string>, PropertyPath> pathById;
    for (const CollectionInfo& collection : getLibraryCollections()) {
        const std::vector<std::string> ids = getIds(project, collection.key);
        for (std::size_t index = 0; index < ids.size(); ++index)
            pathById[{collection.key, ids[index]}] = PropertyPath{} / collection.key / index;
    }
    std::multimap<PropertyPath, PropertyPath> references;
    traverseProject(project, [&](const TraversalNode& node) {
        if (!node.field || node.field->referencedList.empty())
            return;
        const auto addReference = [&](std::string_view name) {
            const auto target = pathById.find({node.field->referencedList, std::string(name)});
            if (target != pathById.end())
                references.emplace(node.getPath().getPrefix(2), target->second);
        };
        if (node.type.kind == TypeDescriptor::Kind::String)
            addReference(node.getString());
        else if (node.type.kind == TypeDescriptor::Kind::Map)
            for (const auto& entry : node.type.getEntries(node.value))
                addReference(entry.first);
    });
    return references;
}

/// Sockets may use an undeclared type, so a new socket type takes the first such name.
std::string findUndeclaredSocketType(const Project& project) {
    for (const auto& room : project.rooms)
        for (const Socket& socket : room->sockets)
            if (!socket.type.empty() && findIndexById(project.socketTypes, socket.type) < 0)
                return socket.type;
    return "type";
}

} // namespace

std::span<const CollectionInfo> getLibraryCollections() {
    static const auto table = [] {
        std::vector<CollectionInfo> rows;
        forEachCollection([&rows](auto, const CollectionInfo& info) { rows.push_back(info); });
        return rows;
    }();
    return table;
}

const CollectionInfo* findCollection(std::string_view key) {
    const auto table = getLibraryCollections();
    const auto found = std::ranges::find(table, key, &CollectionInfo::key);
    return found == table.end() ? nullptr : &*found;
}

void syncPerDifficultyValues(Project& project, const std::vector<std::string>& difficulties) {
    std::vector<std::pair<PropertyPath, std::vector<std::string>>> maps;
    traverseProject(project, [&](const TraversalNode& node) {
        if (node.type.kind != TypeDescriptor::Kind::PerDifficulty)
            return;
        auto keys = node.type.getEntries(node.value) | std::views::keys | std::ranges::to<std::vector<std::string>>();
        if (!keys.empty() && keys != std::vector<std::string>{defaultDifficultyKey})
            maps.emplace_back(node.getPath(), std::move(keys));
    });
    for (const auto& [path, keys] : maps) {
        if (!std::ranges::is_permutation(keys, difficulties) && !resolvePath(project, path / defaultDifficultyKey))
            setValue(project, path / defaultDifficultyKey, getValueJson(project, path / keys.front()));
        for (const std::string& key : keys)
            if (key != defaultDifficultyKey && !std::ranges::contains(difficulties, key))
                removeValue(project, path / key);
    }
}

Project makeDefaultProject() {
    return readProject(R"({
        "format": 1, "cell": [2, 4, 2], "difficulties": ["easy", "normal", "hard"],
        "socket_types": [{"id": "door"}], "themes": [{"id": "stone"}],
        "weapons": [{"id": "pistol", "damage": 20, "start_rounds": 12}], "loadout": ["pistol"],
        "entities": [{"id": "grunt", "kind": "enemy", "health": 60},
                     {"id": "ammo", "kind": "item", "rounds": {"pistol": 6}}],
        "tables": [{"id": "encounter", "player_scale": [1, 1.5, 2, 2.5],
                    "entries": [{"entity": "grunt", "weight": 2}, {"entity": "ammo", "weight": 1}]}],
        "recipes": [{"id": "maze", "method": "grow", "rooms": 12}]})");
}

PropertyPath addProjectItem(Project& project, const std::string& collection) {
    const CollectionInfo& info = *findCollection(collection);
    const std::string name = info.singularName;
    const std::string baseId =
        collection == collections::socketTypes ? findUndeclaredSocketType(project) : name.substr(name.rfind(' ') + 1);
    const std::string idJson = toJsonString(makeUniqueId(project, collection, baseId));
    PropertyPath path = PropertyPath{} / collection / getListLength(project, {{collection}});
    insertValue(project, path, std::format(R"({{"id": {}{}}})", idJson, info.defaultFields));
    return path;
}

void removeProjectItems(Project& project, const Selection& itemPaths) {
    NameMap<std::set<int>> removedIndexes;
    for (const PropertyPath& itemPath : itemPaths)
        removedIndexes[itemPath.segments[0]].insert(itemPath.getIndex(1));
    forEachCollection([&](auto member, const CollectionInfo& info) {
        const std::set<int>& indexes = removedIndexes[info.key];
        for (int index = 0; auto& item : std::exchange(project.*member, {}))
            if (!indexes.contains(index++))
                (project.*member).push_back(std::move(item));
    });
}

Selection duplicateProjectItems(Project& project, const Selection& itemPaths) {
    return copyProjectItems(project, Project(project), itemPaths);
}

std::string serializeItems(const Project& project, const std::filesystem::path& directory, const Selection& itemPaths) {
    const auto references = collectReferences(project);
    Selection closure = itemPaths;
    std::set<PropertyPath> visited(itemPaths.begin(), itemPaths.end());
    for (std::size_t index = 0; index < closure.size(); ++index)
        for (auto [reference, end] = references.equal_range(closure[index]); reference != end; ++reference)
            if (visited.insert(reference->second).second)
                closure.push_back(reference->second);

    Project bundle;
    bundle.cellSize = project.cellSize;
    copyProjectItems(bundle, project, closure);
    // Selected items come first in each collection, so a count identifies them.
    std::map<std::string, int> counts;
    for (const PropertyPath& itemPath : itemPaths)
        bundle.unknownKeys[std::format("{}_{}", selectedCountKey, itemPath.segments[0])].text =
            std::to_string(++counts[itemPath.segments[0]]);
    rebaseLinks(bundle, directory, {});
    return writeProject(bundle);
}

Selection deserializeItems(Project& project, const std::filesystem::path& directory, std::string_view serialized) {
    Project bundle = readProject(serialized, "The clipboard");
    rebaseLinks(bundle, directory, directory);
    syncPerDifficultyValues(bundle, project.difficulties);
    Selection selected;
    Selection missing;
    for (const CollectionInfo& collection : getLibraryCollections()) {
        const std::string& countText = bundle.unknownKeys[std::format("{}_{}", selectedCountKey, collection.key)].text;
        std::size_t count = 0;
        std::from_chars(countText.data(), countText.data() + countText.size(), count);
        const auto existing = std::ranges::to<std::set>(getIds(project, collection.key));
        const std::vector<std::string> ids = getIds(bundle, collection.key);
        for (std::size_t index = 0; index < ids.size(); ++index)
            if (const bool wasSelected = index < count; wasSelected || !existing.contains(ids[index]))
                (wasSelected ? selected : missing).push_back(PropertyPath{} / collection.key / index);
    }
    copyProjectItems(project, bundle, missing);
    return copyProjectItems(project, bundle, selected);
}

} // namespace warren
