#pragma once

#include <QWidget>

namespace warren {

class ActionRegistry;
class Document;
class PreviewModel;
struct PropertyPath;

/// Services shared by all panels. All three outlive the panels.
struct EditorContext {
    Document& document;
    PreviewModel& preview;
    ActionRegistry& actions;
};

/// Base class of the window's panels and workspaces.
class Panel : public QWidget {
    Q_OBJECT
public:
    explicit Panel(const EditorContext& context, QWidget* parent = nullptr) : QWidget(parent), context_(context) {}

    /// False while waiting for something other than a BackgroundJob, such as a timer or the first frame. Screenshots
    /// and tests wait for the visible panels.
    virtual bool isIdle() const { return true; }

    const EditorContext& getContext() const { return context_; }
    Document& getDocument() const { return context_.document; }
    PreviewModel& getPreview() const { return context_.preview; }

private:
    EditorContext context_;
};

/// Dispatched to the library if it has the focus, and otherwise to the current workspace.
enum class EditCommand { Cut, Copy, Paste, Duplicate, Delete, SelectAll };

/// A central tab of the main window. Register it in panel_layout.cpp.
class Workspace : public Panel {
    Q_OBJECT
public:
    /// `name` is the object name and the untranslated tab text; in lower case it is also the icon name.
    Workspace(const EditorContext& context, const QString& name) : Panel(context) { setObjectName(name); }

    /// Document::revealPath activates a workspace that returns true for the path.
    virtual bool canEditPath(const PropertyPath&) const { return false; }
    /// If false, the window shows a small level preview.
    virtual bool hasLevelView() const { return false; }
    /// Returns whether the command was handled.
    virtual bool handleEditCommand(EditCommand) { return false; }
};

/// MIME types of items dragged from the library. The data is the id in UTF-8.
inline constexpr const char* pieceMimeType = "application/x-warren-piece";
inline constexpr const char* tableMimeType = "application/x-warren-table";
inline constexpr const char* entityMimeType = "application/x-warren-entity";
inline constexpr const char* roomMimeType = "application/x-warren-room";

} // namespace warren
