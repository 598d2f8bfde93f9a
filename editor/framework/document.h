#pragma once

#include "core/editing/undo_history.h"

#include <QObject>

#include <filesystem>

namespace warren {

class EditGesture;
using ProjectEdit = std::function<void(Project&)>;

/// The open project with its undo history, selection, generation request and seed.
class Document : public QObject {
    Q_OBJECT
public:
    using QObject::QObject;

    /// The reference is valid until the next change.
    const Project& getProject() const { return *project_; }
    /// Immutable, so safe to use on any thread.
    ProjectSnapshot getSnapshot() const { return project_; }

    /// Records one undo step; `label` follows "Undo", as in "Add socket". Consecutive steps with equal `mergeKey`
    /// merge. If `change` throws InputError or JobError, nothing changes and `errorReported` is emitted.
    bool applyEdit(const QString& label, const ProjectEdit& change, const QString& mergeKey = {});
    /// With `merge`, consecutive changes to `path` form one undo step.
    bool setJson(const PropertyPath& path, const std::string& json, bool merge = false);
    /// The next edit starts a new undo step, regardless of its `mergeKey`.
    void endMerging() { history_.endMerging(); }

    /// Empty if there is nothing to undo or redo.
    QString getUndoLabel() const { return QString::fromStdString(history_.getUndoLabel()); }
    QString getRedoLabel() const { return QString::fromStdString(history_.getRedoLabel()); }
    /// During a gesture, cancels the gesture instead.
    void undo();
    void redo();
    bool isInGesture() const { return gesture_ != nullptr; }

    /// Replaces the project and clears the history. An empty `path` means an untitled project.
    void resetProject(Project project, const std::filesystem::path& path = {},
                      const std::filesystem::path& directory = {});
    const std::filesystem::path& getFilePath() const { return filePath_; }
    /// Base directory of relative mesh and texture links.
    const std::filesystem::path& getDirectory() const { return directory_; }
    bool isModified() const { return !savedProject_ || *savedProject_ != *project_; }
    /// Records a save to `path`. If the directory changed, `relink` is applied to every history step.
    void markSaved(const std::filesystem::path& path, const ProjectEdit& relink = {});
    /// Makes `isModified` true for every history step.
    void markUnsaved();

    /// Paths that no longer resolve are removed automatically; undo restores the previous selection.
    const Selection& getSelection() const { return selection_; }
    void setSelection(Selection paths);
    /// Selects the item at `path` and activates the workspace that edits it.
    void revealPath(const PropertyPath& path);
    /// Index of the item last selected in `collection` (such as "tables"), or -1 if the collection is empty.
    int getCurrentIndex(std::string_view collection) const;
    int getCurrentRoomIndex() const { return getCurrentIndex(collections::rooms); }
    /// Index of the request's recipe, or -1 if the project has no recipes.
    int getCurrentRecipeIndex() const;

    /// Tracks renames, and never refers to an item that the project lacks.
    const GenerationRequest& getRequest() const { return request_; }
    void setRequest(GenerationRequest request);
    std::uint64_t getSeed() const { return seed_; }
    void setSeed(std::uint64_t seed);

Q_SIGNALS:
    /// Emitted after every edit, undo, gesture step and reset.
    void changed();
    /// Emitted by `resetProject`, before `changed`.
    void projectReplaced();
    /// Also emitted when a current index changes.
    void selectionChanged();
    void revealRequested(const warren::PropertyPath& path);
    void workspaceRequested(const QString& name);
    void requestChanged();
    void seedChanged();
    /// The file path, modified flag or undo labels changed.
    void statusChanged();
    void errorReported(const QString& message);
    /// Any object may emit this to show `message` in the status bar.
    void messagePosted(const QString& message);

private:
    friend class EditGesture;

    /// Null if `change` threw InputError or JobError.
    ProjectSnapshot applyToCopy(const Project& base, const ProjectEdit& change);
    /// The selection is remapped to `newProject` unless `restoredSelection` is given.
    void setProject(ProjectSnapshot newProject, const Selection* restoredSelection = nullptr);
    void updateCurrentIndexes();
    void commitGesture();

    /// During a gesture, newer than the history's current project.
    ProjectSnapshot project_ = std::make_shared<Project>();
    ProjectSnapshot savedProject_ = project_;
    UndoHistory history_{project_};
    EditGesture* gesture_ = nullptr;
    std::filesystem::path filePath_;
    std::filesystem::path directory_ = std::filesystem::current_path();
    Selection selection_;
    std::map<std::string, int, std::less<>> currentIndexes_;
    GenerationRequest request_;
    std::uint64_t seed_ = 1;
};

/// A drag or brush stroke: visible immediately, and recorded as at most one undo step. The destructor cancels it if
/// uncommitted. Any other edit commits it, after which its methods do nothing.
class EditGesture {
public:
    EditGesture(Document& document, const QString& label);
    EditGesture(const EditGesture&) = delete;
    EditGesture& operator=(const EditGesture&) = delete;
    ~EditGesture() { cancel(); }

    /// Applies `change` to the project as it was at the start of the gesture (for drags).
    bool replaceEdit(const ProjectEdit& change) { return applyStep(*document_.history_.getProject(), change); }
    /// Applies `change` on top of the gesture's previous changes (for brushes).
    bool appendEdit(const ProjectEdit& change) { return applyStep(document_.getProject(), change); }
    void commit();
    void cancel();
    bool isActive() const { return document_.gesture_ == this; }

private:
    bool applyStep(const Project& base, const ProjectEdit& change);

    Document& document_;
    UndoHistory::Step step_;
};

} // namespace warren
