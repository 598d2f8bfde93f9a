#pragma once

#include "core/editing/path_remapper.h"

namespace warren {

using ProjectSnapshot = std::shared_ptr<const Project>;

class UndoHistory {
public:
    struct Step {
        ProjectSnapshot project;
        std::string label;
        /// The selection just before this step, and when the step was last undone.
        Selection selectionBefore;
        Selection selectionAfter;
    };

    explicit UndoHistory(ProjectSnapshot initial) : entries_{{{std::move(initial)}}} {}

    const ProjectSnapshot& getProject() const { return entries_[currentIndex_].step.project; }
    /// Discards the redo steps. Consecutive steps with equal `mergeKey` merge.
    void pushStep(Step step, const std::string& mergeKey = {});
    void endMerging() { mergeKey_.clear(); }

    /// Empty if there is no such step.
    std::string getUndoLabel() const { return entries_[currentIndex_].step.label; }
    std::string getRedoLabel() const;
    /// Both return the selection to restore, or null if there is no such step.
    const Selection* undo(const Selection& currentSelection);
    const Selection* redo();

    /// Applies `transform` to every snapshot lazily, when it becomes current, because the history may be long.
    void transformSnapshots(std::function<ProjectSnapshot(const ProjectSnapshot&)> transform);

private:
    struct Entry {
        Step step;
        std::size_t appliedTransformCount = 0;
    };

    void setCurrentIndex(std::size_t index);

    std::vector<Entry> entries_;
    std::size_t currentIndex_ = 0;
    std::string mergeKey_;
    std::vector<std::function<ProjectSnapshot(const ProjectSnapshot&)>> transforms_;
};

} // namespace warren
