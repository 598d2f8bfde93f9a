#pragma once

#include "editor/panels/library/library_list_view.h"

#include <QComboBox>
#include <QLineEdit>
#include <QStackedWidget>
#include <QTabBar>

namespace warren {

/// Lists the project's named items: rooms and pieces as thumbnails, the others as text.
class LibraryPanel : public Panel {
public:
    /// The action "file.import" must already be registered.
    explicit LibraryPanel(const EditorContext& context);

    bool handleEditCommand(EditCommand command);
    /// Starts in-place editing of the name. False unless exactly one item is selected.
    bool beginRename();

private:
    void registerActions();
    QWidget* makeSearchRow();
    LibraryListView& getCurrentView() const { return *views_[tabs_->currentIndex()]; }
    void refreshViews();
    void revealItem(const PropertyPath& path);
    void createItem(const CollectionInfo& collection);
    void showContextMenu(const QPoint& position);
    void renameTagWithDialog();

    ThumbnailCache thumbnails_{getContext(), [this] { getCurrentView().viewport()->update(); }};
    std::vector<LibraryListView*> views_;
    QTabBar* tabs_ = new QTabBar;
    QLineEdit* searchEdit_ = new QLineEdit;
    QComboBox* tagBox_ = new QComboBox;
    QStackedWidget* pages_ = new QStackedWidget;
};

} // namespace warren
