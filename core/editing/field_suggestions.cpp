#include "core/editing/field_suggestions.h"

#include "core/base/strings.h"
#include "core/base/unique_name_generator.h"
#include "core/model/recipe.h"
#include "core/model/room.h"
#include "core/project/map_import.h"
#include "core/reflection/json_writing.h"
#include "core/scene/style_catalogue.h"

#include <algorithm>
#include <ranges>
#include <set>

namespace warren {
namespace {

std::vector<std::string> sortUniqueNames(const std::vector<std::string>& names) {
    std::set<std::string> unique(names.begin(), names.end());
    unique.erase("");
    return {unique.begin(), unique.end()};
}

std::optional<FieldSuggestions> getGraphSuggestions(const Recipe& recipe, const PropertyPath& path,
                                                    std::string_view key) {
    const bool isEdgeField = path.segments.size() > 2 && path.segments[2] == "edges";
    if (isEdgeField ? key == "from" || key == "to" : key == "start" || key == "goal")
        return FieldSuggestions{{std::from_range, recipe.flowGraph.nodes | std::views::transform(&GraphNode::id)},
                                false};
    if (key != "key" && key != "lock")
        return std::nullopt;
    std::vector names(std::from_range, recipe.flowGraph.nodes | std::views::transform(&GraphNode::key));
    names.append_range(recipe.flowGraph.edges | std::views::transform(&GraphEdge::lock));
    return FieldSuggestions{sortUniqueNames(names)};
}

FieldSuggestions getReferenceSuggestions(const Project& project, const FieldDescriptor& field) {
    std::vector<std::string> names = getIds(project, field.referencedList);
    if (field.referencedList == collections::pieces) {
        names.append_range(getBuiltInPieceNames());
    } else if (field.referencedList == collections::socketTypes) {
        for (const auto& room : project.rooms)
            names.append_range(room->sockets | std::views::transform(&Socket::type));
        names = sortUniqueNames(names);
    }
    return {names, field.allowsUnknownId};
}

/// Returns, as JSON, an id that no other item in the list of `itemPath` has.
std::string makeUniqueIdJson(const Project& project, const PropertyPath& itemPath, std::string_view baseName) {
    return toJsonString(UniqueNameGenerator(getIds(project, itemPath.getParent())).generateName(std::string(baseName)));
}

std::string makeInitialRecordJson(const Project& project, const PropertyPath& path, const TypeDescriptor& descriptor) {
    std::string json;
    for (const FieldDescriptor& field : descriptor.fields) {
        if (!field.required)
            continue;
        std::string value;
        if (field.usage == StringUsage::Id)
            value = makeUniqueIdJson(project, path, descriptor.name.substr(descriptor.name.rfind(' ') + 1));
        else if (field.type->kind == TypeDescriptor::Kind::String)
            value = makeInitialJson(project, path / field.key, *field.type, field);
        else
            value = writeJsonValue(*field.type, field.getValue(descriptor.defaults));
        json += std::format("{}\"{}\": {}", json.empty() ? "" : ", ", field.key, value);
    }
    return "{" + json + "}";
}

} // namespace

std::vector<std::string> collectRoomTags(const Project& project) {
    std::vector<std::string> tags;
    for (const auto& room : project.rooms)
        tags.append_range(room->tags);
    return sortUniqueNames(tags);
}

std::optional<FieldSuggestions> getSuggestions(const Project& project, const PropertyPath& path,
                                               const FieldDescriptor& field) {
    const std::string& collection = path.segments.front();
    const bool isInItem = path.getIndex(1) >= 0 && resolvePath(project, path.getPrefix(2));
    if (isInItem && collection == collections::recipes &&
        project.recipes[path.getIndex(1)]->hasCapability(capability::FlowGraph))
        if (auto suggestions = getGraphSuggestions(*project.recipes[path.getIndex(1)], path, field.key))
            return suggestions;
    if (!field.referencedList.empty())
        return getReferenceSuggestions(project, field);
    if (field.usage == StringUsage::Tag)
        return FieldSuggestions{collectRoomTags(project)};
    if (collection == "maps" && (field.key == "object" || field.key == "climbable" || field.key == "spawns"))
        return FieldSuggestions{listMapObjectNames(project)};
    if (collection == collections::themes && (field.key == "look" || field.key == "material"))
        return FieldSuggestions{field.key == "look" ? getBuiltInStyleNames() : getBuiltInMaterialNames(), false};
    if (isInItem && collection == collections::rooms && field.key == "group")
        return FieldSuggestions{getIds(project, path.getPrefix(2) / "prop_groups")};
    return std::nullopt;
}

std::string makeInitialJson(const Project& project, const PropertyPath& path, const TypeDescriptor& descriptor,
                            const FieldDescriptor& field) {
    switch (descriptor.kind) {
    case TypeDescriptor::Kind::Boolean:
        return "false";
    case TypeDescriptor::Kind::Integer:
    case TypeDescriptor::Kind::Number:
        return formatNumber(std::clamp(field.unit == "cells" ? 100.0 : 1.0, field.minimum, field.maximum));
    case TypeDescriptor::Kind::Enum:
        return toJsonString(descriptor.enumNames.front());
    case TypeDescriptor::Kind::String: {
        if (field.usage == StringUsage::Id)
            return makeUniqueIdJson(project, path, "new");
        const auto suggestions = getSuggestions(project, path, field);
        return toJsonString(suggestions && !suggestions->names.empty() ? suggestions->names.front() : "");
    }
    case TypeDescriptor::Kind::Json:
        return "\"\"";
    case TypeDescriptor::Kind::Optional:
    case TypeDescriptor::Kind::PerDifficulty:
        return makeInitialJson(project, path, *descriptor.elementType, field);
    case TypeDescriptor::Kind::Tuple: {
        std::string json;
        for (std::size_t index = 0; index < descriptor.componentNames.size(); ++index)
            json += (index == 0 ? "[" : ", ") + makeInitialJson(project, path, *descriptor.elementType, field);
        return json + "]";
    }
    case TypeDescriptor::Kind::Array:
        return "[]";
    case TypeDescriptor::Kind::Map:
        return "{}";
    default:
        return makeInitialRecordJson(project, path, descriptor);
    }
}

} // namespace warren
