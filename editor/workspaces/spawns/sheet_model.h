#pragma once

#include "core/formats/csv/sheet.h"
#include "core/model/project.h"

#include <QAbstractTableModel>

namespace warren {

class Document;

/// Table model of one sheet. Each spawn table has a row with its chance, followed by a row per entry.
class SheetModel : public QAbstractTableModel {
public:
    /// For a weight or chance cell, the probability of that outcome per roll, from 0 to 1.
    static constexpr int probabilityRole = Qt::UserRole;

    struct Cell {
        SheetRow row;
        SheetColumn column;
    };

    SheetModel(Document& document, Sheet sheet, QObject* parent);

    Sheet getSheet() const { return sheet_; }
    Document& getDocument() const { return document_; }
    Cell getCell(const QModelIndex& index) const { return getCell(rows_[index.row()], index.column()); }
    /// Convert between a row and the path of its item or entry. findRow() returns -1 if there is no row.
    PropertyPath getRowPath(int row) const;
    int findRow(const PropertyPath& path) const;

    /// Parses `text` into `cell`. A weight ending in % is solved for that probability. Throws InputError.
    void writeCell(Project& project, const Cell& cell, const QString& text) const;
    /// Selects the cell's difficulty in the toolbar, and thereby in the preview and the charts.
    void activateDifficulty(const Cell& cell) const;
    /// Fills cells from `topLeft` as one undo step, adding rows and entities as required.
    void pasteCells(const QModelIndex& topLeft, const std::vector<std::vector<std::string>>& cells);

    int rowCount(const QModelIndex& = {}) const override { return static_cast<int>(rows_.size()); }
    int columnCount(const QModelIndex& = {}) const override { return static_cast<int>(columns_.size()); }
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

private:
    Cell getCell(SheetRow row, int column) const;
    void syncWithDocument();
    void computeProbabilities();
    QVariant getProbability(const Cell& cell) const;

    Document& document_;
    Sheet sheet_;
    /// The snapshot from which `rows_` and `columns_` were built.
    std::shared_ptr<const Project> project_;
    std::vector<SheetRow> rows_;
    std::vector<SheetColumn> columns_;
    /// Indexed by difficulty, table and entry.
    NameMap<std::vector<std::vector<double>>> probabilities_;
};

} // namespace warren
