#include "editor/framework/document.h"

#include "core/base/diagnostic.h"
#include "core/model/property_editing.h"
#include "core/project/height_images.h"
#include "editor/widgets/string_conversion.h"

namespace warren {

ProjectSnapshot Document::applyToCopy(const Project& base, const ProjectEdit& change) {
    auto copy = std::make_shared<Project>(base);
    try {
        change(*copy);
        loadHeightImages(*copy, directory_);
        return copy;
    } catch (const InputError& error) {
        Q_EMIT errorReported(error.what());
    } catch (const JobError& error) {
        Q_EMIT errorReported(error.what());
    }
    return nullptr;
}

void Document::setProject(ProjectSnapshot newProject, const Selection* restoredSelection) {
    const ProjectSnapshot previous = std::exchange(project_, std::move(newProject));
    PathRemapper remapper(*previous, *project_);
    const auto previousIndexes = currentIndexes_;
    for (auto& [collection, index] : currentIndexes_)
        index = remapper.remapIndex(collection, index);
    const Selection previousSelection =
        std::exchange(selection_, restoredSelection ? *restoredSelection : remapper.remapSelection(selection_));
    std::erase_if(selection_, [this](const PropertyPath& path) { return !resolvePath(*project_, path); });
    updateCurrentIndexes();
    const GenerationRequest previousRequest = std::exchange(request_, remapper.remapRequest(request_));

    Q_EMIT changed();
    if (previousSelection != selection_ || previousIndexes != currentIndexes_)
        Q_EMIT selectionChanged();
    if (previousRequest != request_)
        Q_EMIT requestChanged();
    Q_EMIT statusChanged();
}

void Document::commitGesture() {
    if (gesture_)
        gesture_->commit();
}

bool Document::applyEdit(const QString& label, const ProjectEdit& change, const QString& mergeKey) {
    commitGesture();
    const ProjectSnapshot newProject = applyToCopy(*project_, change);
    if (!newProject || *newProject == *project_)
        return newProject != nullptr;
    history_.pushStep({newProject, label.toStdString(), selection_}, mergeKey.toStdString());
    setProject(newProject);
    return true;
}

bool Document::setJson(const PropertyPath& path, const std::string& json, bool merge) {
    const ValueRef ref = resolvePath(getProject(), path);
    const QString fieldName = ref.field ? keyToLabel(ref.field->key).toLower() : Tr::tr("value");
    const QString mergeKey = merge ? toQString(path.toString()) : QString();
    return applyEdit(
        Tr::tr("Change %1").arg(fieldName), [&](Project& project) { setValue(project, path, json); }, mergeKey);
}

void Document::undo() {
    if (gesture_)
        gesture_->cancel();
    else if (const Selection* selection = history_.undo(selection_))
        setProject(history_.getProject(), selection);
}

void Document::redo() {
    if (const Selection* selection = gesture_ ? nullptr : history_.redo())
        setProject(history_.getProject(), selection);
}

void Document::resetProject(Project project, const std::filesystem::path& path,
                            const std::filesystem::path& directory) {
    const std::filesystem::path absolutePath = path.empty() ? path : std::filesystem::absolute(path).lexically_normal();
    const std::filesystem::path baseDirectory = !absolutePath.empty() ? absolutePath.parent_path()
                                                : directory.empty()   ? directory_
                                                                      : directory;
    loadHeightImages(project, baseDirectory);
    savedProject_ = project_ = std::make_shared<Project>(std::move(project));
    history_ = UndoHistory(project_);
    gesture_ = nullptr;
    filePath_ = absolutePath;
    directory_ = baseDirectory;
    selection_.clear();
    currentIndexes_.clear();
    request_ = {};
    seed_ = 1;
    Q_EMIT projectReplaced();
    Q_EMIT changed();
    Q_EMIT selectionChanged();
    Q_EMIT requestChanged();
    Q_EMIT seedChanged();
    Q_EMIT statusChanged();
}

void Document::markSaved(const std::filesystem::path& path, const ProjectEdit& relink) {
    commitGesture();
    endMerging();
    filePath_ = std::filesystem::absolute(path).lexically_normal();
    const bool directoryChanged = std::exchange(directory_, filePath_.parent_path()) != filePath_.parent_path();
    if (directoryChanged && relink)
        history_.transformSnapshots([this, relink](const ProjectSnapshot& snapshot) {
            const ProjectSnapshot relinked = applyToCopy(*snapshot, relink);
            return relinked ? relinked : snapshot;
        });
    savedProject_ = history_.getProject();
    if (directoryChanged)
        setProject(savedProject_);
    else
        Q_EMIT statusChanged();
}

void Document::markUnsaved() {
    savedProject_ = nullptr;
    Q_EMIT statusChanged();
}

} // namespace warren
