#pragma once

#include "editor/workspaces/spawns/sheet_model.h"

#include <QStyledItemDelegate>
#include <QTableView>

namespace warren {

/// Spreadsheet view of a sheet. Weights and chances have a draggable percentage bar.
class SheetGrid : public QTableView {
public:
    SheetGrid(Document& document, Sheet sheet);
    ~SheetGrid() override;

    SheetModel& getSheetModel() const { return *model_; }
    /// Makes the row for `path` current, unless it already is.
    void revealPath(const PropertyPath& path);

    void copySelection() const;
    /// Text with a header row opens the import dialog; other text fills cells from the current cell.
    void pasteClipboard();
    /// Removes the rows whose name cells are selected, or else clears the selected cells.
    void deleteSelection();
    void addRow();
    void duplicateRow();
    void removeSelectedRows();

private:
    struct DragState;

    /// Returns the cell whose percentage bar contains `position`, or an invalid index.
    QModelIndex findPercentageBarAt(QPoint position) const;
    void fitColumns();
    bool event(QEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void currentChanged(const QModelIndex& current, const QModelIndex& previous) override;

    SheetModel* model_;
    std::unique_ptr<DragState> drag_;
    bool isSyncing_ = false;
};

/// Paints a percentage bar beside each weight, and edits name cells with a combo box.
class SheetDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    static QRect getPercentageRect(const QRect& cellRect) {
        return cellRect.adjusted(cellRect.width() - 50, 3, -3, -3);
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    QWidget* createEditor(QWidget* parent, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
};

} // namespace warren
