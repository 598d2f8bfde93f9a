#include "core/model/property_editing.h"

#include "core/base/diagnostic.h"
#include "core/base/unique_name_generator.h"
#include "core/model/room.h"
#include "core/reflection/json_parsing.h"
#include "core/reflection/json_reading.h"
#include "core/reflection/json_writing.h"

#include <algorithm>
#include <format>

namespace warren {
namespace {

using Kind = TypeDescriptor::Kind;

/// Resolves segment `depth` of `path`. With `forWriting`, detaches shared records and inserts a missing map key.
ValueRef resolveSegment(ValueRef parent, const PropertyPath& path, std::size_t depth, bool forWriting) {
    const TypeDescriptor& type = *parent.type;
    void* value = const_cast<void*>(parent.value);
    const std::string& key = path.segments[depth];
    const auto index = static_cast<std::size_t>(path.getIndex(depth));
    const auto getItem = [&](std::size_t itemIndex) {
        const void* item = forWriting ? type.editItem(value, itemIndex) : type.getItem(value, itemIndex);
        return ValueRef{type.elementType, item, parent.field};
    };
    switch (type.kind) {
    case Kind::Optional:
        return type.getCount(value) > 0 ? resolveSegment(getItem(0), path, depth, forWriting) : ValueRef{};
    case Kind::Tuple:
        return index < type.componentNames.size() ? getItem(index) : ValueRef{};
    case Kind::Array:
        return index < type.getCount(value) ? getItem(index) : ValueRef{};
    case Kind::Map:
    case Kind::PerDifficulty:
        if (forWriting)
            return {type.elementType, type.editEntry(value, key), parent.field};
        for (const auto& [entryKey, entry] : type.getEntries(value))
            if (entryKey == key)
                return {type.elementType, entry, parent.field};
        return {};
    case Kind::Record:
        if (const FieldDescriptor* field = type.findField(key, type.getRecord(value)))
            return {field->type, field->getValue(forWriting ? type.editRecord(value) : type.getRecord(value)), field};
        return {};
    default:
        return {};
    }
}

[[noreturn]] void throwPathNotFound(const PropertyPath& path) {
    throw InputError(std::format("The project has no value at the path {}.", path.toString()));
}

using ValueMutator = std::function<void(const TypeDescriptor&, const FieldDescriptor*, void*)>;

/// Finalizes the records on `path`, except the first `sharedDepth`, which the next mutation also traverses.
void mutateRecursively(ValueRef current, const PropertyPath& path, std::size_t depth, std::size_t sharedDepth,
                       const ValueMutator& mutator) {
    if (!current)
        throwPathNotFound(path);
    void* value = const_cast<void*>(current.value);
    if (depth == path.segments.size())
        return mutator(*current.type, current.field, value);
    mutateRecursively(resolveSegment(current, path, depth, true), path, depth + 1, sharedDepth, mutator);
    if (current.type->finalize && depth >= sharedDepth)
        current.type->finalize(current.type->editRecord(value));
    // Revalidates min <= max after one bound was set alone.
    if (current.type->isInterval)
        readJsonValue(writeJsonValue(*current.type, value), {}, *current.type, current.field, value);
}

void mutateInPlace(Project& project, const PropertyPath& path, std::size_t sharedDepth, const ValueMutator& mutator) {
    try {
        mutateRecursively({&getProjectDescriptor(), &project}, path, 0, sharedDepth, mutator);
    } catch (const ValueError& error) {
        PropertyPath fullPath = path;
        fullPath.segments.insert(fullPath.segments.end(), error.path.segments.begin(), error.path.segments.end());
        throw InputError(std::format("{}: {}", fullPath.toString(), error.message));
    }
}

void mutateAtomically(Project& project, const PropertyPath& path, const ValueMutator& mutator) {
    Project copy = project;
    mutateInPlace(copy, path, 0, mutator);
    project = std::move(copy);
}

} // namespace

ValueRef resolvePath(const Project& project, const PropertyPath& path) {
    ValueRef current{&getProjectDescriptor(), &project};
    for (std::size_t depth = 0; current && depth < path.segments.size(); ++depth)
        current = resolveSegment(current, path, depth, false);
    return current;
}

std::string getValueJson(const Project& project, const PropertyPath& path) {
    const ValueRef target = resolvePath(project, path);
    if (!target)
        throwPathNotFound(path);
    return writeJsonValue(*target.type, target.value);
}

void setValue(Project& project, const PropertyPath& path, std::string_view json) {
    setValues(project, {{path, std::string(json)}});
}

void setValues(Project& project, const std::vector<std::pair<PropertyPath, std::string>>& values) {
    Project copy = project;
    for (auto next = values.begin(); next != values.end();) {
        const auto& [path, json] = *next++;
        std::size_t sharedDepth = 0;
        if (next != values.end())
            sharedDepth = std::ranges::mismatch(path.segments, next->first.segments).in1 - path.segments.begin() + 1;
        mutateInPlace(copy, path, sharedDepth, [&](const TypeDescriptor& type, const auto* field, void* value) {
            readJsonValue(json, path.toString(), type, field, value);
        });
    }
    project = std::move(copy);
}

void insertValue(Project& project, const PropertyPath& path, std::string_view json) {
    const auto index = static_cast<std::size_t>(path.getIndex(path.segments.size() - 1));
    mutateAtomically(project, path.getParent(), [&](const TypeDescriptor& listType, const auto* field, void* value) {
        if (listType.kind != Kind::Array || index > listType.getCount(value))
            throwPathNotFound(path);
        const std::size_t count = listType.getCount(value);
        if (count >= field->maxItems)
            throw ValueError{{}, std::format("the list is limited to {} items", field->maxItems)};
        listType.resize(value, count + 1);
        readJsonValue(json, path.toString(), *listType.elementType, field, listType.editItem(value, count));
        listType.moveItem(value, count, index);
        if (const FieldDescriptor* uidField = listType.elementType->findField("uid")) {
            const Room& room = *project.rooms[path.getIndex(1)];
            uidField->type->setNumber(uidField->accessor(listType.editItem(value, index)),
                                      std::max(room.nextUid, room.getMinFreeUid()));
        }
    });
}

void removeValue(Project& project, const PropertyPath& path) {
    if (path.segments.empty() || !resolvePath(project, path))
        throwPathNotFound(path);
    mutateAtomically(project, path.getParent(), [&](const TypeDescriptor& type, const FieldDescriptor*, void* value) {
        if (type.eraseEntry)
            return type.eraseEntry(value, path.segments.back());
        if (type.kind != Kind::Array)
            throw ValueError{PropertyPath{} / path.segments.back(), "only a list item or a map entry can be removed"};
        const std::size_t lastIndex = type.getCount(value) - 1;
        type.moveItem(value, static_cast<std::size_t>(path.getIndex(path.segments.size() - 1)), lastIndex);
        type.resize(value, lastIndex);
    });
}

void renameKey(Project& project, const PropertyPath& path, const std::string& newName) {
    mutateAtomically(project, path.getParent(), [&](const TypeDescriptor& mapType, const auto*, void* value) {
        if (!mapType.renameEntry)
            throwPathNotFound(path);
        mapType.renameEntry(value, path.segments.back(), newName);
    });
}

std::vector<std::string> getIds(const Project& project, std::string_view listKey) {
    return getIds(project, PropertyPath{} / listKey);
}

std::vector<std::string> getIds(const Project& project, const PropertyPath& listPath) {
    const ValueRef target = resolvePath(project, listPath);
    std::vector<std::string> ids;
    if (!target || target.type->kind != Kind::Array)
        return ids;
    const TypeDescriptor& elementType = *target.type->elementType;
    const FieldDescriptor* idField = elementType.findField("id");
    for (std::size_t index = 0; index < target.type->getCount(target.value); ++index) {
        const void* item = target.type->getItem(target.value, index);
        const void* id = idField ? idField->getValue(elementType.getRecord(item)) : item;
        ids.push_back(*static_cast<const std::string*>(id));
    }
    return ids;
}

std::string makeUniqueId(const Project& project, std::string_view listKey, const std::string& baseName) {
    return UniqueNameGenerator(getIds(project, listKey)).generateName(baseName);
}

} // namespace warren
