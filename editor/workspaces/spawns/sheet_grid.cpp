#include "editor/workspaces/spawns/sheet_grid.h"

#include "core/base/diagnostic.h"
#include "core/editing/project_items.h"
#include "core/formats/csv/sheet_mapping.h"
#include "core/model/collections.h"
#include "core/model/property_editing.h"
#include "core/model/spawning.h"
#include "editor/framework/document.h"
#include "editor/widgets/string_conversion.h"
#include "editor/workspaces/spawns/sheet_import_dialog.h"

#include <QApplication>
#include <QClipboard>
#include <QHeaderView>
#include <QMouseEvent>
#include <QScopedValueRollback>

#include <cmath>
#include <set>

namespace warren {
namespace {

bool startsWithHeaders(const Project& project, const CsvTable& csv) {
    const SheetMapping mapping = inferSheetMapping(project, csv);
    const auto knownColumnCount = std::ranges::count_if(mapping.columns, [](const SheetColumn& column) {
        return column.field != SheetField::Ignored && column.field != SheetField::Stat;
    });
    return csv.rows.size() > 1 && knownColumnCount >= 2 &&
           std::ranges::none_of(csv.rows[mapping.headerRow], isNumericCell);
}

} // namespace

struct SheetGrid::DragState {
    EditGesture gesture;
    SheetModel::Cell cell;
    int startX;
    double startValue;
    /// Linear step for a weight that starts at 0, which scaling cannot change.
    double weightPerPixel;

    DragState(Document& document, const SheetModel::Cell& draggedCell, int x, double value, double maxWeight)
        : gesture(document, Tr::tr("Drag %1").arg(toQString(draggedCell.column.getInfo().name))), cell(draggedCell),
          startX(x), startValue(value), weightPerPixel(maxWeight > 0 ? maxWeight / 100 : 0.1) {}

    /// A chance changes linearly. A weight doubles every 60 pixels, and is 0 beyond 300 pixels to the left.
    double computeValue(int x, bool fineAdjust) const {
        const double delta = (x - startX) * (fineAdjust ? 0.2 : 1);
        if (cell.column.field == SheetField::Chance)
            return std::clamp(std::round(startValue * 100 + delta / 2) / 100, 0.0, 1.0);
        return startValue == 0 ? std::max(0.0, delta * weightPerPixel)
               : delta < -300  ? 0
                               : std::min(startValue * std::exp2(delta / 60), 1e300);
    }
};

SheetGrid::SheetGrid(Document& document, Sheet sheet) : model_(new SheetModel(document, sheet, this)) {
    setObjectName(toQString(getCollectionKey(sheet)) + "-grid");
    setModel(model_);
    setItemDelegate(new SheetDelegate(this));
    setEditTriggers(DoubleClicked | EditKeyPressed | AnyKeyPressed);
    setSelectionMode(ContiguousSelection);
    setHorizontalScrollMode(ScrollPerPixel);
    setWordWrap(false);
    setMouseTracking(true);
    verticalHeader()->hide();
    verticalHeader()->setDefaultSectionSize(24);
    horizontalHeader()->setHighlightSections(false);
    connect(model_, &QAbstractItemModel::modelReset, this, [this] {
        fitColumns();
        if (const Selection& selection = model_->getDocument().getSelection(); !selection.empty())
            revealPath(selection.back());
    });
    fitColumns();
}

SheetGrid::~SheetGrid() = default;

void SheetGrid::fitColumns() {
    for (int column = 0; column < model_->columnCount() && model_->rowCount() > 0; ++column) {
        const QModelIndex first = model_->index(0, column);
        const int minWidth = column == 0                                               ? 150
                             : first.data(SheetModel::probabilityRole).isValid()       ? 98
                             : model_->getCell(first).column.field == SheetField::Kind ? 76
                                                                                       : 44;
        setColumnWidth(column, std::max(minWidth, horizontalHeader()->sectionSizeHint(column)));
    }
}

void SheetGrid::revealPath(const PropertyPath& path) {
    const int row = model_->findRow(path);
    if (row < 0 || row == currentIndex().row())
        return;
    const QScopedValueRollback syncGuard(isSyncing_, true);
    setCurrentIndex(model_->index(row, std::max(0, currentIndex().column())));
}

void SheetGrid::currentChanged(const QModelIndex& current, const QModelIndex& previous) {
    QTableView::currentChanged(current, previous);
    if (current.isValid() && !isSyncing_ && hasFocus())
        model_->getDocument().setSelection({model_->getRowPath(current.row())});
}

void SheetGrid::copySelection() const {
    if (!selectionModel()->hasSelection())
        return;
    const QItemSelectionRange range = selectionModel()->selection().front();
    std::string text;
    for (int row = range.top(); row <= range.bottom(); ++row) {
        std::vector<std::string> cells;
        for (int column = range.left(); column <= range.right(); ++column) {
            const QModelIndex index = model_->index(row, column);
            const std::string cell = index.data(Qt::EditRole).toString().toStdString();
            cells.push_back(model_->getCell(index).column.getInfo().valueType == SheetFieldInfo::ValueType::Text
                                ? escapeTextCell(cell)
                                : cell);
        }
        text += formatCsvLine(cells, '\t');
    }
    QApplication::clipboard()->setText(toQString(text));
}

void SheetGrid::pasteClipboard() {
    Document& document = model_->getDocument();
    try {
        const std::string text = QApplication::clipboard()->text().toStdString();
        if (text.size() > maxCsvBytes)
            throw InputError(
                Tr::tr("The clipboard text exceeds the limit of %1 bytes.").arg(maxCsvBytes).toStdString());
        CsvTable csv = parseCsv(text, '\t');
        while (!csv.rows.empty() && csv.rows.back().empty())
            csv.rows.pop_back();
        if (csv.rows.empty())
            return;
        const int table = document.getCurrentIndex(collections::tables);
        if (CsvTable detectedCsv = parseCsv(text);
            !selectionModel()->hasSelection() || startsWithHeaders(document.getProject(), detectedCsv))
            return openSheetImportDialog(this, document, std::move(detectedCsv),
                                         table < 0 ? "pasted" : toQString(document.getProject().tables[table]->id));
        const QItemSelectionRange range = selectionModel()->selection().front();
        // A single value fills the entire selection.
        if (csv.rows.size() == 1 && csv.rows[0].size() == 1)
            csv.rows.assign(range.height(), std::vector(range.width(), std::string(csv.rows[0][0])));
        model_->pasteCells(range.topLeft(), csv.rows);
    } catch (const InputError& error) {
        Q_EMIT document.errorReported(error.what());
    }
}

void SheetGrid::deleteSelection() {
    const QModelIndexList cells = selectedIndexes();
    if (std::ranges::any_of(cells, [](const QModelIndex& index) { return index.column() == 0; }))
        return removeSelectedRows();
    model_->getDocument().applyEdit(Tr::tr("Empty cells"), [&](Project& project) {
        for (const QModelIndex& index : cells)
            model_->writeCell(project, model_->getCell(index), "");
    });
}

void SheetGrid::addRow() {
    Document& document = model_->getDocument();
    const int table = currentIndex().isValid() ? model_->getCell(currentIndex()).row.item
                                               : document.getCurrentIndex(collections::tables);
    PropertyPath addedPath;
    const bool succeeded = document.applyEdit(Tr::tr("Add row"), [&](Project& project) {
        if (model_->getSheet() != Sheet::Tables || table < 0) {
            addedPath = addProjectItem(project, std::string(getCollectionKey(model_->getSheet())));
            return;
        }
        std::vector<SpawnTableEntry>& entries = project.tables[table].edit().entries;
        addedPath = PropertyPath{} / collections::tables / table / "entries" / entries.size();
        entries.emplace_back();
    });
    if (!succeeded)
        return;
    setFocus();
    setCurrentIndex(model_->index(model_->findRow(addedPath), 0));
    edit(currentIndex());
}

void SheetGrid::duplicateRow() {
    if (!currentIndex().isValid())
        return;
    const PropertyPath path = model_->getRowPath(currentIndex().row());
    model_->getDocument().applyEdit(Tr::tr("Duplicate row"), [&path](Project& project) {
        if (path.segments.size() > 2)
            insertValue(project, path, getValueJson(project, path));
        else
            duplicateProjectItems(project, {path});
    });
}

void SheetGrid::removeSelectedRows() {
    std::set<int, std::greater<>> rows;
    for (const QModelIndex& index : selectedIndexes())
        rows.insert(index.row());
    model_->getDocument().applyEdit(Tr::tr("Remove rows"), [&](Project& project) {
        Selection itemPaths;
        for (const int row : rows) {
            if (const PropertyPath path = model_->getRowPath(row); path.segments.size() > 2) {
                std::vector<SpawnTableEntry>& entries = project.tables[path.getIndex(1)].edit().entries;
                entries.erase(entries.begin() + path.getIndex(3));
            } else {
                itemPaths.push_back(path);
            }
        }
        removeProjectItems(project, itemPaths);
    });
}

QModelIndex SheetGrid::findPercentageBarAt(QPoint position) const {
    const QModelIndex index = indexAt(position);
    const bool hasBar = index.data(SheetModel::probabilityRole).isValid();
    return hasBar && position.x() >= SheetDelegate::getPercentageRect(visualRect(index)).left() ? index : QModelIndex();
}

void SheetGrid::mousePressEvent(QMouseEvent* event) {
    QTableView::mousePressEvent(event);
    const QModelIndex index = findPercentageBarAt(event->pos());
    if (!index.isValid() || event->button() != Qt::LeftButton || event->modifiers() & Qt::ShiftModifier)
        return;
    const SheetModel::Cell cell = model_->getCell(index);
    model_->activateDifficulty(cell);
    double maxWeight = 0;
    for (const SpawnTableEntry& entry : model_->getDocument().getProject().tables[cell.row.item]->entries)
        maxWeight = std::max(maxWeight, entry.weight.getValue(cell.column.qualifier));
    drag_ = std::make_unique<DragState>(model_->getDocument(), cell, event->pos().x(),
                                        index.data(Qt::EditRole).toDouble(), maxWeight);
}

void SheetGrid::mouseMoveEvent(QMouseEvent* event) {
    if (!drag_) {
        viewport()->setCursor(findPercentageBarAt(event->pos()).isValid() ? Qt::SizeHorCursor : Qt::ArrowCursor);
        return QTableView::mouseMoveEvent(event);
    }
    const int x = event->pos().x();
    const QString value = QString::number(drag_->computeValue(x, event->modifiers() & Qt::ShiftModifier), 'g', 3);
    drag_->gesture.replaceEdit([&](Project& project) {
        if (std::abs(x - drag_->startX) > 2)
            model_->writeCell(project, drag_->cell, value);
    });
}

void SheetGrid::mouseReleaseEvent(QMouseEvent* event) {
    if (drag_)
        drag_->gesture.commit();
    drag_.reset();
    QTableView::mouseReleaseEvent(event);
}

bool SheetGrid::event(QEvent* event) {
    // Typing starts an edit, even if the unmodified key is a shortcut elsewhere.
    if (event->type() == QEvent::ShortcutOverride) {
        const auto* keyEvent = static_cast<QKeyEvent*>(event);
        if ((drag_ && keyEvent->key() == Qt::Key_Escape) ||
            (!(keyEvent->modifiers() & (Qt::ControlModifier | Qt::AltModifier)) && keyEvent->text().size() == 1 &&
             keyEvent->text()[0].isPrint()))
            event->accept();
    }
    return QTableView::event(event);
}

void SheetGrid::keyPressEvent(QKeyEvent* event) {
    if (drag_ && event->key() == Qt::Key_Escape)
        drag_->gesture.cancel();
    else if ((event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) && state() != EditingState &&
             currentIndex().flags() & Qt::ItemIsEditable)
        edit(currentIndex());
    else
        QTableView::keyPressEvent(event);
}

} // namespace warren
