#include "core/editing/undo_history.h"

#include <utility>

namespace warren {

void UndoHistory::pushStep(Step step, const std::string& mergeKey) {
    if (std::exchange(mergeKey_, mergeKey) == mergeKey && !mergeKey.empty()) {
        entries_[currentIndex_].step.project = std::move(step.project);
        return;
    }
    entries_.resize(++currentIndex_);
    entries_.push_back({std::move(step), transforms_.size()});
}

std::string UndoHistory::getRedoLabel() const {
    return currentIndex_ + 1 < entries_.size() ? entries_[currentIndex_ + 1].step.label : std::string();
}

const Selection* UndoHistory::undo(const Selection& currentSelection) {
    if (currentIndex_ == 0)
        return nullptr;
    Step& step = entries_[currentIndex_].step;
    step.selectionAfter = currentSelection;
    setCurrentIndex(currentIndex_ - 1);
    return &step.selectionBefore;
}

const Selection* UndoHistory::redo() {
    if (currentIndex_ + 1 == entries_.size())
        return nullptr;
    setCurrentIndex(currentIndex_ + 1);
    return &entries_[currentIndex_].step.selectionAfter;
}

void UndoHistory::transformSnapshots(std::function<ProjectSnapshot(const ProjectSnapshot&)> transform) {
    transforms_.push_back(std::move(transform));
    setCurrentIndex(currentIndex_);
}

void UndoHistory::setCurrentIndex(std::size_t index) {
    endMerging();
    currentIndex_ = index;
    for (Entry& entry = entries_[index]; entry.appliedTransformCount < transforms_.size();
         ++entry.appliedTransformCount)
        entry.step.project = transforms_[entry.appliedTransformCount](entry.step.project);
}

} // namespace warren
