#pragma once

#include "editor/panels/library/library_list_model.h"
#include "editor/panels/library/thumbnail_cache.h"

#include <QListView>

namespace warren {

/// One library page: a thumbnail grid or, if `thumbnails` is null, a list with headings.
class LibraryListView : public QListView {
public:
    LibraryListView(Document& document, std::vector<const CollectionInfo*> collections, ThumbnailCache* thumbnails);

    LibraryListModel& getListModel() const { return *model_; }
    /// Copies the document's selection to the view.
    void syncSelection();
    /// Excludes built-in pieces.
    Selection getSelectedPaths() const;

    /// Called when a heading's add button is clicked.
    std::function<void(const CollectionInfo&)> onAddRequested;

protected:
    void selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void startDrag(Qt::DropActions actions) override;

private:
    void publishSelection();

    Document& document_;
    LibraryListModel* model_;
    bool isSyncing_ = false;
    bool isMousePressed_ = false;
};

} // namespace warren
