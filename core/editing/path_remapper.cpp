#include "core/editing/path_remapper.h"

#include "core/model/property_editing.h"

#include <algorithm>

namespace warren {

std::string getItemId(const Project& project, const std::string& collection, int index) {
    const ValueRef ref = resolvePath(project, {{collection, std::to_string(index), "id"}});
    return ref ? *static_cast<const std::string*>(ref.value) : std::string();
}

std::size_t getListLength(const Project& project, const PropertyPath& listPath) {
    const ValueRef ref = resolvePath(project, listPath);
    return ref && ref.type->kind == TypeDescriptor::Kind::Array ? ref.type->getCount(ref.value) : 0;
}

int PathRemapper::remapIndex(const std::string& collection, int index) {
    const std::string id = getItemId(before_, collection, index);
    if (id == getItemId(after_, collection, index))
        return index;
    const auto [entry, isNew] = indexById_.try_emplace(collection);
    std::map<std::string, int>& indexById = entry->second;
    if (isNew)
        for (int position = 0; std::string& itemId : getIds(after_, collection))
            indexById.emplace(std::move(itemId), position++);
    const auto found = indexById.find(id);
    return found != indexById.end() ? found->second
                                    : std::clamp(static_cast<int>(getListLength(after_, {{collection}})) - 1, 0, index);
}

Selection PathRemapper::remapSelection(const Selection& paths) {
    Selection remapped;
    for (const PropertyPath& oldPath : paths) {
        PropertyPath path = oldPath;
        bool isDeleted = false;
        if (const int index = oldPath.getIndex(1); index >= 0) {
            const std::string& collection = oldPath.segments[0];
            const int newIndex = remapIndex(collection, index);
            path.segments[1] = std::to_string(newIndex);
            // An item that shifted into a deleted item's index must not become selected.
            isDeleted = getItemId(before_, collection, index) != getItemId(after_, collection, newIndex)
                            ? getListLength(after_, {{collection}}) != getListLength(before_, {{collection}})
                            : oldPath.segments.size() > 2 &&
                                  getListLength(after_, path.getParent()) < getListLength(before_, oldPath.getParent());
        }
        if (!isDeleted)
            remapped.push_back(std::move(path));
    }
    return remapped;
}

std::string PathRemapper::remapId(const char* collection, const std::string& oldId) const {
    if (oldId.empty())
        return oldId;
    const std::vector<std::string> oldIds = getIds(before_, collection);
    const std::vector<std::string> newIds = getIds(after_, collection);
    if (std::ranges::contains(newIds, oldId))
        return oldId;
    const auto index = static_cast<std::size_t>(std::ranges::find(oldIds, oldId) - oldIds.begin());
    return oldIds.size() == newIds.size() && index < newIds.size() ? newIds[index] : std::string();
}

GenerationRequest PathRemapper::remapRequest(GenerationRequest request) const {
    request.recipe = remapId(collections::recipes, request.recipe);
    request.difficulty = remapId(collections::difficulties, request.difficulty);
    request.size = remapId(collections::sizes, request.size);
    request.savedLevel = remapId(collections::savedLevels, request.savedLevel);
    if (request.loadout) {
        for (std::string& weapon : *request.loadout)
            weapon = remapId(collections::weapons, weapon);
        std::erase(*request.loadout, "");
    }
    return request;
}

} // namespace warren
