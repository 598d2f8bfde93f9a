#include "editor/panels/library/library_list_view.h"

#include "editor/widgets/style.h"

#include <QMouseEvent>
#include <QPainter>
#include <QScrollBar>
#include <QStyledItemDelegate>

#include <set>

namespace warren {
namespace {

constexpr int captionHeight = 20;
constexpr int addButtonWidth = 28;

class LibraryItemDelegate : public QStyledItemDelegate {
public:
    LibraryItemDelegate(LibraryListView* view, Document& document, ThumbnailCache* thumbnails)
        : QStyledItemDelegate(view), view_(*view), document_(document), thumbnails_(thumbnails) {}

    QSize sizeHint(const QStyleOptionViewItem&, const QModelIndex& index) const override {
        return thumbnails_ ? view_.gridSize() : QSize(100, getItem(index).isHeading ? 28 : 22);
    }

    void updateEditorGeometry(QWidget* editor, const QStyleOptionViewItem& option, const QModelIndex&) const override {
        editor->setGeometry(thumbnails_ ? getCaptionRect(option.rect) : option.rect.adjusted(30, 0, 0, 0));
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        if (thumbnails_)
            paintCard(*painter, option, getItem(index));
        else if (getItem(index).isHeading)
            paintHeading(*painter, option, getItem(index));
        else
            paintRow(*painter, option, getItem(index));
        painter->restore();
    }

private:
    const LibraryListModel::Item& getItem(const QModelIndex& index) const {
        return view_.getListModel().getItems()[index.row()];
    }
    static QRect getCaptionRect(const QRect& cell) {
        return {cell.left() + 6, cell.bottom() - captionHeight - 3, cell.width() - 12, captionHeight};
    }

    void paintCard(QPainter& painter, const QStyleOptionViewItem& option, const LibraryListModel::Item& item) const {
        const bool isRoom = item.isInCollection(collections::rooms);
        const bool isCurrent = isRoom && item.index == document_.getCurrentRoomIndex();
        painter.setPen(isCurrent                                ? colours::accent
                       : option.state & QStyle::State_MouseOver ? colours::faint
                                                                : colours::raised);
        painter.setBrush(option.state & QStyle::State_Selected ? colours::selected : colours::window);
        painter.drawRoundedRect(QRectF(option.rect).adjusted(2.5, 2.5, -2.5, -2.5), 5, 5);
        const qreal pixelRatio = view_.devicePixelRatio();
        painter.drawPixmap(option.rect.center().x() - ThumbnailCache::defaultSize.width() / 2, option.rect.top() + 6,
                           isRoom ? thumbnails_->getRoomImage(item.index, pixelRatio)
                                  : thumbnails_->getPieceImage(item.name.toStdString(), pixelRatio));
        painter.setPen(item.index < 0 ? colours::muted : colours::text);
        paintCaption(painter, getCaptionRect(option.rect), item.name);
    }

    /// Names are often long and differ only in part, so one that does not fit is drawn on two smaller lines.
    static void paintCaption(QPainter& painter, const QRect& caption, QString name) {
        if (painter.fontMetrics().horizontalAdvance(name) <= caption.width())
            return painter.drawText(caption, Qt::AlignCenter, name);
        painter.setFont(getCaptionFont());
        name = painter.fontMetrics().elidedText(name, Qt::ElideMiddle, caption.width() * 8 / 5);
        QTextOption textOption(Qt::AlignCenter);
        textOption.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
        painter.drawText(caption.adjusted(0, -5, 0, 1), name.replace('_', QStringLiteral(u"_\u200B")), textOption);
    }

    static void paintHeading(QPainter& painter, const QStyleOptionViewItem& option,
                             const LibraryListModel::Item& item) {
        QFont font = getCaptionFont();
        font.setWeight(QFont::DemiBold);
        font.setLetterSpacing(QFont::AbsoluteSpacing, 1);
        painter.setFont(font);
        painter.setPen(colours::muted);
        painter.drawText(option.rect.adjusted(10, 6, 0, 0), Qt::AlignVCenter, item.name.toUpper());
        getIcon("add", option.state & QStyle::State_MouseOver ? colours::text : colours::faint)
            .paint(&painter, option.rect.right() - addButtonWidth + 7, option.rect.top() + 10, 14, 14);
    }

    static void paintRow(QPainter& painter, const QStyleOptionViewItem& option, const LibraryListModel::Item& item) {
        if (option.state & (QStyle::State_Selected | QStyle::State_MouseOver))
            painter.fillRect(option.rect, option.state & QStyle::State_Selected ? colours::selected : colours::raised);
        getIcon(item.collection->iconName, colours::muted)
            .paint(&painter, option.rect.left() + 11, option.rect.top() + 4, 14, 14);
        const QRect textRect = option.rect.adjusted(33, 0, -4, 0);
        painter.setPen(colours::text);
        painter.drawText(textRect, Qt::AlignVCenter,
                         option.fontMetrics.elidedText(item.name, Qt::ElideRight, textRect.width()));
    }

    LibraryListView& view_;
    Document& document_;
    ThumbnailCache* thumbnails_;
};

} // namespace

LibraryListView::LibraryListView(Document& document, std::vector<const CollectionInfo*> collections,
                                 ThumbnailCache* thumbnails)
    : document_(document), model_(new LibraryListModel(document, std::move(collections), this)) {
    setModel(model_);
    setItemDelegate(new LibraryItemDelegate(this, document, thumbnails));
    if (thumbnails) {
        setViewMode(IconMode);
        setMovement(Static);
        setResizeMode(Adjust);
        setViewportMargins(4, 0, 0, 0);
    }
    setSelectionMode(ExtendedSelection);
    setSelectionRectVisible(false);
    setEditTriggers(NoEditTriggers);
    setDragDropMode(DragOnly);
    setVerticalScrollMode(ScrollPerPixel);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setContextMenuPolicy(Qt::CustomContextMenu);
    viewport()->setAttribute(Qt::WA_Hover);
}

void LibraryListView::resizeEvent(QResizeEvent* event) {
    if (viewMode() == IconMode) {
        const int availableWidth = width() - 6 - verticalScrollBar()->sizeHint().width();
        const int columnCount = std::max(1, availableWidth / (ThumbnailCache::defaultSize.width() + 10));
        setGridSize({availableWidth / columnCount, ThumbnailCache::defaultSize.height() + captionHeight + 10});
    }
    QListView::resizeEvent(event);
}

void LibraryListView::syncSelection() {
    std::set<std::pair<const CollectionInfo*, int>> selectedItems;
    for (const PropertyPath& path : document_.getSelection())
        if (path.segments.size() == 2)
            selectedItems.emplace(findCollection(path.segments[0]), path.getIndex(1));
    QItemSelection rows;
    for (int row = 0; row < model_->rowCount(); ++row) {
        if (!selectedItems.contains({model_->getItems()[row].collection, model_->getItems()[row].index}))
            continue;
        // Qt's selection cost is quadratic in the range count, so merge adjacent rows.
        const bool extendsRange = !rows.isEmpty() && rows.back().bottom() == row - 1;
        rows.select(extendsRange ? rows.takeLast().topLeft() : QPersistentModelIndex(model_->index(row)),
                    model_->index(row));
    }
    isSyncing_ = true;
    selectionModel()->select(rows, QItemSelectionModel::ClearAndSelect);
    if (!rows.isEmpty() && !rows.contains(currentIndex()))
        selectionModel()->setCurrentIndex(rows.front().topLeft(), QItemSelectionModel::NoUpdate);
    isSyncing_ = false;
    viewport()->update();
}

Selection LibraryListView::getSelectedPaths() const {
    Selection paths;
    for (const QModelIndex& index : selectionModel()->selectedIndexes())
        if (const LibraryListModel::Item& item = model_->getItems()[index.row()]; item.index >= 0)
            paths.push_back(item.getPath());
    return paths;
}

void LibraryListView::publishSelection() {
    const Selection paths = getSelectedPaths();
    if (paths.size() == 1)
        document_.revealPath(paths.front());
    else if (!paths.empty())
        document_.setSelection(paths);
}

void LibraryListView::selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) {
    QListView::selectionChanged(selected, deselected);
    if (!isSyncing_ && !isMousePressed_)
        publishSelection();
}

void LibraryListView::mousePressEvent(QMouseEvent* event) {
    const QModelIndex index = indexAt(event->pos());
    if (index.isValid() && model_->getItems()[index.row()].isHeading) {
        if (event->button() == Qt::LeftButton && event->pos().x() > viewport()->width() - addButtonWidth)
            onAddRequested(*model_->getItems()[index.row()].collection);
        return;
    }
    // A press may start a drag into the current workspace, so defer revealing the item until release.
    isMousePressed_ = event->button() == Qt::LeftButton;
    QListView::mousePressEvent(event);
}

void LibraryListView::mouseReleaseEvent(QMouseEvent* event) {
    QListView::mouseReleaseEvent(event);
    if (std::exchange(isMousePressed_, false))
        publishSelection();
}

void LibraryListView::startDrag(Qt::DropActions actions) {
    isMousePressed_ = false;
    QListView::startDrag(actions);
    syncSelection();
}

} // namespace warren
