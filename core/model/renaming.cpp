#include "core/base/diagnostic.h"
#include "core/model/property_editing.h"
#include "core/model/recipe.h"
#include "core/model/room.h"
#include "core/model/stored_layout.h"
#include "core/reflection/json_writing.h"

#include <algorithm>
#include <format>
#include <ranges>

namespace warren {
namespace {

void replaceName(std::string& name, const std::string& from, const std::string& to) {
    if (name == from)
        name = to;
}

void renameReferences(Project& project, std::string_view listKey, const std::string& from, const std::string& to) {
    std::vector<std::pair<PropertyPath, std::string>> assignments;
    std::vector<PropertyPath> keyPaths;
    traverseProject(project, [&](const TraversalNode& node) {
        const bool isPerDifficulty = node.type.kind == TypeDescriptor::Kind::PerDifficulty;
        if (!node.field || (isPerDifficulty ? collections::difficulties : node.field->referencedList) != listKey)
            return;
        if (node.type.kind == TypeDescriptor::Kind::String && node.getString() == from)
            assignments.emplace_back(node.getPath(), toJsonString(to));
        if (node.type.getEntries && std::ranges::contains(node.type.getEntries(node.value) | std::views::keys, from))
            keyPaths.push_back(node.getPath() / from);
    });
    setValues(project, assignments);
    for (const PropertyPath& path : keyPaths)
        renameKey(project, path, to);
}

void renameNodeReferences(Recipe& recipe, const std::string& from, const std::string& to) {
    replaceName(recipe.start, from, to);
    replaceName(recipe.goal, from, to);
    for (GraphEdge& edge : recipe.flowGraph.edges) {
        replaceName(edge.from, from, to);
        replaceName(edge.to, from, to);
    }
    for (StoredRoom& room : recipe.pins.edit().rooms)
        replaceName(room.node, from, to);
}

/// `start` and `goal` are node ids in a graph recipe, but tags in a grow recipe.
bool isNodeReference(const Project& project, const PropertyPath& path) {
    return path.segments.size() == 3 && path.segments[0] == collections::recipes &&
           project.recipes[path.getIndex(1)]->hasCapability(capability::FlowGraph);
}

} // namespace

void renameItem(Project& project, const PropertyPath& path, const std::string& newName) {
    const PropertyPath idPath = resolvePath(project, path / "id") ? path / "id" : path;
    const ValueRef id = resolvePath(project, idPath);
    if (!id || id.type->kind != TypeDescriptor::Kind::String)
        throw InputError(std::format("{} has no id to rename.", path.toString()));
    const std::string oldName = *static_cast<const std::string*>(id.value);
    if (oldName == newName)
        return;
    if (id.field->usage == StringUsage::Id && std::ranges::contains(getIds(project, path.getParent()), newName))
        throw InputError(std::format("The name \"{}\" is already taken.", newName));
    if (path.segments[0] == collections::difficulties && newName == defaultDifficultyKey)
        throw InputError("\"default\" is reserved and cannot be the name of a difficulty.");

    setValue(project, idPath, toJsonString(newName));
    if (path.segments.size() == 2) {
        renameReferences(project, path.segments[0], oldName, newName);
    } else if (path.segments[2] == "nodes") {
        renameNodeReferences(project.recipes[path.getIndex(1)].edit(), oldName, newName);
    } else if (path.segments[2] == "prop_groups") {
        for (Prop& prop : project.rooms[path.getIndex(1)].edit().props)
            replaceName(prop.group, oldName, newName);
    }
}

void renameTag(Project& project, const std::string& from, const std::string& to) {
    rewriteStrings(project, StringUsage::Tag, [&](const std::string& tag) { return tag == from ? to : tag; });
}

void rewriteStrings(Project& project, StringUsage usage,
                    const std::function<std::string(const std::string&)>& transform) {
    std::vector<std::pair<PropertyPath, std::string>> assignments;
    traverseProject(project, [&](const TraversalNode& node) {
        if (node.type.kind != TypeDescriptor::Kind::String || node.field->usage != usage || node.getString().empty())
            return;
        if (usage == StringUsage::Tag && isNodeReference(project, node.getPath()))
            return;
        if (const std::string text = transform(node.getString()); text != node.getString())
            assignments.emplace_back(node.getPath(), toJsonString(text));
    });
    setValues(project, assignments);
}

} // namespace warren
