#include "core/model/validation.h"

#include "core/base/name_suggestion.h"
#include "core/base/strings.h"
#include "core/model/property_editing.h"
#include "core/model/room_validation.h"
#include "core/reflection/json_writing.h"

#include <algorithm>
#include <map>
#include <ranges>
#include <set>

namespace warren {
namespace {

/// A suggestion is compared with every known name, so only this many diagnostics get one.
constexpr std::size_t maxSuggestions = 200;

void checkUnknownKeys(const TraversalNode& node, Diagnostics& diagnostics) {
    const TypeDescriptor& type = node.type;
    if (!type.getUnknownKeys || diagnostics.size() >= maxSuggestions)
        return;
    for (const auto& [key, json] : *type.getUnknownKeys(const_cast<void*>(type.getRecord(node.value)))) {
        const auto knownKeys = type.fields | std::views::transform(&FieldDescriptor::key);
        if (const std::string hint =
                formatSuggestion(key, std::vector<std::string>(knownKeys.begin(), knownKeys.end()));
            !hint.empty())
            diagnostics.push_back(
                makeWarning(node.getPath() / key,
                            std::format("A {} has no setting \"{}\", so it has no effect.{}", type.name, key, hint)));
    }
}

void checkHasCells(const Project& project, std::size_t index, Diagnostics& diagnostics) {
    if (const Room& room = *project.rooms[index]; room.boxes.empty())
        diagnostics.push_back(makeWarning(PropertyPath{} / collections::rooms / index,
                                          std::format("{} has no cells yet, so it is left out of levels.", room.id)));
}

class NameChecker {
public:
    NameChecker(const Project& project, Diagnostics& diagnostics) : project_(project), diagnostics_(diagnostics) {}

    void checkNode(const TraversalNode& node) {
        if (node.type.kind == TypeDescriptor::Kind::Record) {
            checkUnknownKeys(node, diagnostics_);
        } else if (node.type.kind == TypeDescriptor::Kind::PerDifficulty) {
            checkDifficulties(node);
        } else if (node.field->usage == StringUsage::Id) {
            checkUniqueId(node);
        } else if (!node.field->referencedList.empty() && !node.field->allowsUnknownId) {
            if (node.type.kind == TypeDescriptor::Kind::Map)
                for (const auto& entry : node.type.getEntries(node.value))
                    checkReference(node, node.field->referencedList, entry.first, true);
            else if (!node.getString().empty() || node.field->required)
                checkReference(node, node.field->referencedList, node.getString(), false);
        }
    }

private:
    const std::vector<std::string>& getSortedIds(std::string_view listKey) {
        const auto [entry, inserted] = idsByList_.try_emplace(listKey);
        if (inserted) {
            entry->second = getIds(project_, listKey);
            std::ranges::sort(entry->second);
        }
        return entry->second;
    }

    void checkReference(const TraversalNode& node, std::string_view listKey, std::string_view name, bool isKey) {
        const std::vector<std::string>& ids = getSortedIds(listKey);
        if (std::binary_search(ids.begin(), ids.end(), name))
            return;
        const PropertyPath path = isKey ? node.getPath() / name : node.getPath();
        Diagnostic diagnostic =
            makeError(path, std::format("There is no \"{}\" among the project's {}.", name, listKey));
        const std::string suggestion = diagnostics_.size() < maxSuggestions ? findClosestName(name, ids) : "";
        if (!suggestion.empty()) {
            diagnostic.message += formatSuggestion(name, {&suggestion, 1});
            diagnostic.fix = {std::format("Use \"{}\"", suggestion), [path, suggestion, isKey](Project& project) {
                                  isKey ? renameKey(project, path, suggestion)
                                        : setValue(project, path, toJsonString(suggestion));
                              }};
        } else if (isKey) {
            diagnostic.fix = {"Remove it", [path](Project& project) { removeValue(project, path); }};
        }
        diagnostics_.push_back(std::move(diagnostic));
    }

    void checkDifficulties(const TraversalNode& node) {
        const auto entries = node.type.getEntries(node.value);
        const auto hasEntry = [&entries](std::string_view difficulty) {
            return std::ranges::contains(entries | std::views::keys, difficulty);
        };
        for (const auto& entry : entries)
            if (entry.first != defaultDifficultyKey)
                checkReference(node, collections::difficulties, entry.first, true);
        if (hasEntry(defaultDifficultyKey))
            return;
        std::vector<std::string> missing;
        std::ranges::remove_copy_if(project_.difficulties, std::back_inserter(missing), hasEntry);
        if (missing.empty() && !entries.empty())
            return;
        Diagnostic diagnostic = makeError(
            node.getPath(), std::format("This {} has no value for {}. Name every difficulty, or add a \"default\".",
                                        node.field->key, missing.empty() ? "any difficulty" : formatList(missing)));
        if (!entries.empty()) {
            const PropertyPath path = node.getPath() / defaultDifficultyKey;
            const std::string json = writeJsonValue(*node.type.elementType, entries[0].second);
            diagnostic.fix = {std::format("Use the value for {}", entries[0].first),
                              [path, json](Project& project) { setValue(project, path, json); }};
        }
        diagnostics_.push_back(std::move(diagnostic));
    }

    void checkUniqueId(const TraversalNode& node) {
        const TraversalNode* listNode = node.parent;
        while (listNode->type.kind != TypeDescriptor::Kind::Array)
            listNode = listNode->parent;
        if (!seenIds_.emplace(listNode->value, node.getString()).second)
            diagnostics_.push_back(
                makeError(node.getPath(), std::format("Two {} are called \"{}\". Give each its own name.",
                                                      listNode->field->key, node.getString())));
    }

    const Project& project_;
    Diagnostics& diagnostics_;
    std::map<std::string_view, std::vector<std::string>> idsByList_;
    std::set<std::pair<const void*, std::string_view>> seenIds_;
};

} // namespace

Diagnostics validateProject(const Project& project) {
    Diagnostics diagnostics;
    NameChecker checker(project, diagnostics);
    traverseProject(project, [&checker](const TraversalNode& node) { checker.checkNode(node); });
    for (std::size_t index = 0; index < project.rooms.size(); ++index) {
        checkHasCells(project, index, diagnostics);
        validateRoom(project, index, diagnostics);
    }
    return diagnostics;
}

Diagnostics findProjectWarnings(const Project& project) {
    Diagnostics warnings;
    traverseProject(project, [&warnings](const TraversalNode& node) { checkUnknownKeys(node, warnings); });
    for (std::size_t index = 0; index < project.rooms.size(); ++index)
        checkHasCells(project, index, warnings);
    return warnings;
}

} // namespace warren
