#include "core/model/property_editing.h"
#include "editor/framework/document.h"

#include <algorithm>

// Document's selection, generation request and seed.
namespace warren {

void Document::updateCurrentIndexes() {
    for (const PropertyPath& selectedPath : selection_)
        if (selectedPath.getIndex(1) >= 0)
            currentIndexes_[selectedPath.segments[0]] = selectedPath.getIndex(1);
}

void Document::setSelection(Selection paths) {
    std::erase_if(paths, [this](const PropertyPath& path) { return !resolvePath(getProject(), path); });
    if (paths == selection_)
        return;
    selection_ = std::move(paths);
    updateCurrentIndexes();
    endMerging();

    // Selecting a recipe or saved level updates the request, so that the preview shows it.
    if (!selection_.empty() && selection_[0].getIndex(1) >= 0) {
        const std::string& collection = selection_[0].segments[0];
        const int index = getCurrentIndex(collection);
        GenerationRequest newRequest = request_;
        if (collection == collections::recipes &&
            (index != getCurrentRecipeIndex() || selection_[0].segments.size() == 2)) {
            newRequest.recipe = getItemId(*project_, collection, index);
            newRequest.savedLevel.clear();
        } else if (collection == collections::savedLevels) {
            newRequest.savedLevel = getItemId(*project_, collection, index);
        }
        setRequest(std::move(newRequest));
    }
    Q_EMIT selectionChanged();
}

void Document::revealPath(const PropertyPath& path) {
    // `path` may address a field; select the enclosing list item.
    PropertyPath itemPath = path;
    while (!itemPath.segments.empty()) {
        const ValueRef ref = resolvePath(getProject(), itemPath);
        if (ref && ref.type->kind == TypeDescriptor::Kind::Record &&
            itemPath.getIndex(itemPath.segments.size() - 1) >= 0)
            break;
        itemPath = itemPath.getParent();
    }
    setSelection({itemPath});
    Q_EMIT revealRequested(path);
}

int Document::getCurrentIndex(std::string_view collection) const {
    const int count = static_cast<int>(getListLength(getProject(), PropertyPath{} / collection));
    const auto entry = currentIndexes_.find(collection);
    return std::min(entry == currentIndexes_.end() ? 0 : entry->second, count - 1);
}

int Document::getCurrentRecipeIndex() const {
    const std::vector<std::string> ids = getIds(getProject(), collections::recipes);
    const auto found = std::ranges::find(ids, getRequest().recipe);
    return ids.empty() ? -1 : found == ids.end() ? 0 : static_cast<int>(found - ids.begin());
}

void Document::setRequest(GenerationRequest request) {
    if (request == request_)
        return;
    request_ = std::move(request);
    Q_EMIT requestChanged();
}

void Document::setSeed(std::uint64_t seed) {
    if (std::exchange(seed_, seed) != seed)
        Q_EMIT seedChanged();
}

} // namespace warren
