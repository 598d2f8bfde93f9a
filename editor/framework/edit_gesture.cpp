#include "editor/framework/document.h"

namespace warren {

EditGesture::EditGesture(Document& document, const QString& label) : document_(document) {
    document.commitGesture();
    document.endMerging();
    document.gesture_ = this;
    step_ = {nullptr, label.toStdString(), document.selection_};
}

bool EditGesture::applyStep(const Project& base, const ProjectEdit& change) {
    const ProjectSnapshot newProject = isActive() ? document_.applyToCopy(base, change) : nullptr;
    if (newProject && *newProject != document_.getProject())
        document_.setProject(newProject);
    return newProject != nullptr;
}

void EditGesture::commit() {
    if (!isActive())
        return;
    document_.gesture_ = nullptr;
    if (document_.getProject() != *document_.history_.getProject())
        document_.history_.pushStep({document_.project_, step_.label, step_.selectionBefore});
    Q_EMIT document_.statusChanged();
}

void EditGesture::cancel() {
    if (!isActive())
        return;
    document_.gesture_ = nullptr;
    if (document_.project_ != document_.history_.getProject())
        document_.setProject(document_.history_.getProject(), &step_.selectionBefore);
}

} // namespace warren
