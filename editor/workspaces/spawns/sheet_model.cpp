#include "editor/workspaces/spawns/sheet_model.h"

#include "core/base/diagnostic.h"
#include "core/editing/project_items.h"
#include "core/editing/spawn_table_edits.h"
#include "core/formats/csv/csv.h"
#include "core/generation/populate/compiled_spawn_tables.h"
#include "core/model/property_editing.h"
#include "core/model/spawning.h"
#include "editor/framework/document.h"
#include "editor/widgets/string_conversion.h"
#include "editor/widgets/style.h"

#include <QFont>
#include <QLocale>

#include <format>

namespace warren {
namespace {

std::vector<SheetField> getVisibleFields(Sheet sheet) {
    using enum SheetField;
    if (sheet == Sheet::Tables)
        return {EntryTarget, Weight, Count, DepthWeight, Locked};
    if (sheet == Sheet::Entities)
        return {Entity, Kind, Health, Attack, Rounds, Stat, LimitMin, LimitMax};
    return {Weapon, Damage, StartRounds, FireRate, InLoadout};
}

QString formatColumnHeader(const SheetColumn& column) {
    static const std::map<SheetField, QString> labels{{SheetField::EntryTarget, Tr::tr("Table and entries")},
                                                      {SheetField::DepthWeight, Tr::tr("By depth")},
                                                      {SheetField::Locked, Tr::tr("Lock")},
                                                      {SheetField::LimitMin, Tr::tr("At least")},
                                                      {SheetField::LimitMax, Tr::tr("At most")},
                                                      {SheetField::FireRate, Tr::tr("Rounds a second")}};
    const QString label = labels.contains(column.field) ? labels.at(column.field) : keyToLabel(column.getInfo().name);
    return column.qualifier.empty() ? label : label + "\n" + toQString(column.qualifier);
}

QFont makeBoldFont() {
    QFont font;
    font.setBold(true);
    return font;
}

/// The grid displays a decimal point, so only a comma is ambiguous. The user's locale resolves it.
DecimalSeparator detectDecimalSeparator(const QString& text) {
    return !text.contains(',')               ? DecimalSeparator::Point
           : QLocale().decimalPoint() == "," ? DecimalSeparator::Comma
                                             : DecimalSeparator::Unknown;
}

} // namespace

SheetModel::SheetModel(Document& document, Sheet sheet, QObject* parent)
    : QAbstractTableModel(parent), document_(document), sheet_(sheet) {
    connect(&document, &Document::changed, this, &SheetModel::syncWithDocument);
    connect(&document, &Document::requestChanged, this, &SheetModel::syncWithDocument);
    syncWithDocument();
}

void SheetModel::syncWithDocument() {
    const std::shared_ptr<const Project> project = document_.getSnapshot();
    const bool isUnchanged = project_ && project->tables == project_->tables &&
                             project->entities == project_->entities && project->weapons == project_->weapons &&
                             project->difficulties == project_->difficulties && project->loadout == project_->loadout &&
                             project != project_;
    if (isUnchanged) {
        project_ = project;
        return;
    }
    std::vector<SheetRow> rows;
    for (int item = 0, itemCount = static_cast<int>(getIds(*project, getCollectionKey(sheet_)).size());
         item < itemCount; ++item)
        for (int entry = -1; entry < (sheet_ == Sheet::Tables ? std::ssize(project->tables[item]->entries) : 0);
             ++entry)
            rows.push_back({item, entry});
    std::vector<SheetColumn> columns;
    for (const SheetField field : getVisibleFields(sheet_))
        columns.append_range(getColumns(*project, field));

    const bool needsReset = rows != rows_ || columns != columns_;
    if (needsReset)
        beginResetModel();
    const std::shared_ptr<const Project> previousProject = std::exchange(project_, project);
    const auto previousProbabilities = std::exchange(probabilities_, {});
    rows_ = std::move(rows);
    columns_ = std::move(columns);
    computeProbabilities();
    if (needsReset)
        return endResetModel();

    // A drag changes one column; repainting the others would dominate its cost.
    constexpr std::size_t maxComparedRows = 200;
    for (int column = 0; column < columnCount() && !rows_.empty(); ++column) {
        const auto hasChanged = [&](SheetRow row) {
            const SheetColumn cellColumn = getCell(row, column).column;
            return getCellText(*previousProject, row, cellColumn) != getCellText(*project, row, cellColumn);
        };
        const std::string& difficulty = columns_[column].qualifier;
        const bool sameProbabilities =
            columns_[column].field != SheetField::Weight ||
            (probabilities_.contains(difficulty) && previousProbabilities.contains(difficulty) &&
             probabilities_.at(difficulty) == previousProbabilities.at(difficulty));
        if (rows_.size() > maxComparedRows || !sameProbabilities || std::ranges::any_of(rows_, hasChanged))
            Q_EMIT dataChanged(index(0, column), index(rowCount() - 1, column));
    }
}

void SheetModel::computeProbabilities() {
    GenerationRequest request = document_.getRequest();
    try {
        for (const SheetColumn& column : columns_) {
            if (column.field != SheetField::Weight)
                continue;
            request.difficulty = column.qualifier;
            for (const CompiledSpawnTables tables(*project_, request);
                 const CompiledSpawnTables::CompiledTable& table : tables.tables)
                probabilities_[column.qualifier].push_back(table.computeMeanProbabilities());
        }
    } catch (const JobError&) {
        // A recursive table has no probabilities. The Problems panel reports the error.
        probabilities_.clear();
    }
}

SheetModel::Cell SheetModel::getCell(SheetRow row, int column) const {
    static const std::map<SheetField, SheetField> tableRowFields{{SheetField::EntryTarget, SheetField::Table},
                                                                 {SheetField::Weight, SheetField::Chance},
                                                                 {SheetField::Count, SheetField::Ignored},
                                                                 {SheetField::DepthWeight, SheetField::DepthChance},
                                                                 {SheetField::Locked, SheetField::ChanceLocked}};
    Cell cell{row, columns_[column]};
    if (sheet_ == Sheet::Tables && row.entry < 0)
        cell.column.field = tableRowFields.at(cell.column.field);
    return cell;
}

PropertyPath SheetModel::getRowPath(int row) const {
    const PropertyPath itemPath = PropertyPath{} / getCollectionKey(sheet_) / rows_[row].item;
    return rows_[row].entry < 0 ? itemPath : itemPath / "entries" / rows_[row].entry;
}

int SheetModel::findRow(const PropertyPath& path) const {
    if (!path.startsWith(PropertyPath{} / getCollectionKey(sheet_)))
        return -1;
    const bool isEntry = sheet_ == Sheet::Tables && path.segments.size() > 3 && path.segments[2] == "entries";
    const auto match = std::ranges::find(rows_, SheetRow{path.getIndex(1), isEntry ? path.getIndex(3) : -1});
    return match == rows_.end() ? -1 : static_cast<int>(match - rows_.begin());
}

QVariant SheetModel::getProbability(const Cell& cell) const {
    if (cell.column.field == SheetField::Chance)
        return project_->tables[cell.row.item]->chance.getValue(cell.column.qualifier);
    const auto probabilities = probabilities_.find(cell.column.qualifier);
    return cell.column.field == SheetField::Weight && probabilities != probabilities_.end()
               ? probabilities->second[cell.row.item][cell.row.entry]
               : QVariant();
}

QVariant SheetModel::data(const QModelIndex& index, int role) const {
    const Cell cell = getCell(index);
    const SheetFieldInfo& info = cell.column.getInfo();
    const bool isTableRow = sheet_ == Sheet::Tables && cell.row.entry < 0;
    const bool isBool = info.valueType == SheetFieldInfo::ValueType::Bool;
    const auto getText = [&] { return toQString(getCellText(*project_, cell.row, cell.column)); };
    switch (role) {
    case Qt::DisplayRole:
        return isBool                                  ? ""
               : info.field == SheetField::EntryTarget ? "    " + getText()
               : info.field == SheetField::Table       ? Tr::tr("%1  ·  chance").arg(getText())
                                                       : getText();
    case Qt::EditRole:
        return getText();
    case Qt::CheckStateRole:
        return isBool ? QVariant(getText() == "yes" ? Qt::Checked : Qt::Unchecked) : QVariant();
    case Qt::TextAlignmentRole:
        return QVariant(Qt::AlignVCenter |
                        (info.valueType == SheetFieldInfo::ValueType::Number ? Qt::AlignRight : Qt::AlignLeft));
    case Qt::BackgroundRole:
        return isTableRow ? QVariant(colours::raised) : QVariant();
    case Qt::FontRole:
        return isTableRow && index.column() == 0 ? makeBoldFont() : QVariant();
    case Qt::ToolTipRole:
        if (info.field == SheetField::Ignored || !info.getDescriptor())
            return {};
        return escapeAsRichText(
            toQString(info.getDescriptor()->help) +
            (getProbability(cell).isValid() ? " " + Tr::tr("Drag the percentage to adjust it, or type one.") : ""));
    case probabilityRole:
        return getProbability(cell);
    default:
        return {};
    }
}

QVariant SheetModel::headerData(int section, Qt::Orientation orientation, int role) const {
    return orientation == Qt::Horizontal && role == Qt::DisplayRole ? formatColumnHeader(columns_[section])
                                                                    : QVariant();
}

Qt::ItemFlags SheetModel::flags(const QModelIndex& index) const {
    const SheetFieldInfo info = getCell(index).column.getInfo();
    return Qt::ItemIsEnabled | Qt::ItemIsSelectable |
           (info.field == SheetField::Ignored                   ? Qt::NoItemFlags
            : info.valueType == SheetFieldInfo::ValueType::Bool ? Qt::ItemIsUserCheckable
                                                                : Qt::ItemIsEditable);
}

void SheetModel::writeCell(Project& project, const Cell& cell, const QString& input) const {
    const QString text = input.trimmed();
    if (cell.column.field == SheetField::Ignored)
        return;
    if (cell.column.getInfo().key == "id")
        return renameItem(project, getCellPath(cell.row, cell.column).getParent(), text.toStdString());
    std::string value = text.toStdString();
    if (cell.column.field == SheetField::Weight && text.endsWith('%'))
        value = std::format("{:.4g}", solveWeightForProbability(project, document_.getRequest(), cell.row, cell.column,
                                                                parseNumberCell(value, detectDecimalSeparator(text))));
    setCell(project, cell.row, cell.column, value, detectDecimalSeparator(text));
    if (cell.column.field == SheetField::Health && project.entities[cell.row.item]->health > 0)
        project.entities[cell.row.item].edit().kind = EntityKind::Enemy;
}

void SheetModel::activateDifficulty(const Cell& cell) const {
    GenerationRequest request = document_.getRequest();
    if (cell.column.getInfo().qualifier != SheetFieldInfo::Qualifier::Difficulty || cell.column.qualifier.empty() ||
        request.difficulty == cell.column.qualifier)
        return;
    request.difficulty = cell.column.qualifier;
    document_.setRequest(request);
}

bool SheetModel::setData(const QModelIndex& index, const QVariant& value, int role) {
    const QString text = role == Qt::CheckStateRole ? (value.toInt() == Qt::Checked ? "yes" : "no") : value.toString();
    const Cell cell = getCell(index);
    if (text == data(index, Qt::EditRole).toString())
        return true;
    activateDifficulty(cell);
    return document_.applyEdit(Tr::tr("Change %1").arg(keyToLabel(cell.column.getInfo().name).toLower()),
                               [&](Project& project) { writeCell(project, cell, text); });
}

void SheetModel::pasteCells(const QModelIndex& topLeft, const std::vector<std::vector<std::string>>& cells) {
    document_.applyEdit(Tr::tr("Paste cells"), [&](Project& project) {
        SheetRow row = rows_[topLeft.row()];
        for (std::size_t line = 0; line < cells.size(); ++line) {
            // A block that starts at a table's entry stays within that table.
            const std::size_t targetRow = topLeft.row() + line;
            if (targetRow < rows_.size() && (rows_[topLeft.row()].entry < 0 || rows_[targetRow].item == row.item))
                row = rows_[targetRow];
            else if (sheet_ != Sheet::Tables)
                row = {addProjectItem(project, std::string(getCollectionKey(sheet_))).getIndex(1)};
            else if (++row.entry == std::ssize(project.tables[row.item]->entries))
                project.tables[row.item].edit().entries.emplace_back();

            for (std::size_t column = 0; column < cells[line].size(); ++column) {
                const std::string& text = cells[line][column];
                try {
                    if (topLeft.column() + column >= columns_.size())
                        throw InputError(Tr::tr("It is beyond the last column.").toStdString());
                    const Cell cell = getCell(row, topLeft.column() + static_cast<int>(column));
                    if (cell.column.field == SheetField::EntryTarget && !isValidEntryTarget(project, text))
                        project.entities.emplace_back().edit().id = text;
                    // Pasted percentages are literal weights, not target probabilities to solve in sequence.
                    const bool isPercentage = cell.column.field == SheetField::Weight && text.ends_with('%');
                    writeCell(project, cell, toQString(text).chopped(isPercentage ? 1 : 0));
                } catch (const InputError& error) {
                    const QString address = toQString(formatCellAddress(line, column));
                    throw InputError(Tr::tr("Pasted cell %1: %2").arg(address, QString(error.what())).toStdString());
                }
            }
        }
    });
}

} // namespace warren
