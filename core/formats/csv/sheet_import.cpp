#include "core/formats/csv/sheet_import.h"

#include "core/base/diagnostic.h"
#include "core/base/strings.h"
#include "core/formats/csv/item_name_index.h"
#include "core/io/file_io.h"
#include "core/model/collections.h"
#include "core/model/property_editing.h"
#include "core/model/spawning.h"

#include <algorithm>
#include <set>
#include <utility>

namespace warren {
namespace {

constexpr std::size_t maxSheetRows = 20'000;

class SheetImporter {
public:
    SheetImporter(Project& project, const CsvTable& csv, const SheetMapping& mapping)
        : project_(project), csv_(csv), mapping_(mapping), tables_(project.tables), entities_(project.entities),
          weapons_(project.weapons) {}

    std::vector<std::string> run() {
        indexColumns();
        findDataRows();
        resolveNumberFormat();
        addHeaderQualifiers();
        mapping_.sheet == Sheet::Tables ? readTables() : readNamedRows();

        messages_.insert(messages_.begin(), std::format("Read {} into the {}.", formatCount(std::ssize(rows_), "row"),
                                                        getCollectionKey(mapping_.sheet)));
        for (const auto& [collection, names] : {std::pair(collections::tables, tables_.getNewNames()),
                                                {collections::entities, entities_.getNewNames()},
                                                {collections::weapons, weapons_.getNewNames()}})
            if (!names.empty())
                messages_.push_back(std::format("New {}: {}.", collection, formatList(names)));
        return messages_;
    }

private:
    [[noreturn]] void throwCellError(std::size_t row, std::size_t column, std::string_view cause) const {
        const std::string& header = csv_.getCell(mapping_.headerRow, column);
        throw InputError(
            std::format("Cell {}{}: {}", formatCellAddress(row, column),
                        row == mapping_.headerRow || header.empty() ? "" : std::format(" ({:.60})", header), cause));
    }

    int findColumnIndex(const SheetColumn& column) const {
        const auto found = columnIndices_.find(column);
        return found == columnIndices_.end() ? -1 : static_cast<int>(found->second);
    }

    void indexColumns() {
        std::vector<std::string> ignoredHeaders;
        for (std::size_t index = 0; index < mapping_.columns.size(); ++index) {
            const SheetColumn& column = mapping_.columns[index];
            const std::string& header = csv_.getCell(mapping_.headerRow, index);
            if (column.field == SheetField::Ignored && !header.empty())
                ignoredHeaders.push_back(header);
            else if (column.field != SheetField::Ignored && !columnIndices_.emplace(column, index).second)
                throwCellError(mapping_.headerRow, index,
                               std::format("Cell {} is the {} already. Map one of the two to something else.",
                                           formatCellAddress(mapping_.headerRow, columnIndices_[column]),
                                           column.getHeader()));
            if (column.field == SheetField::Weight && normalizeCaseAndPunctuation(header).contains("chance"))
                messages_.push_back(std::format("The column \"{}\" was taken as the entries' weights.", header));
        }
        if (!ignoredHeaders.empty())
            messages_.push_back(std::format("Columns left out: {}.", formatList(ignoredHeaders)));
        const SheetColumn nameColumn{mapping_.sheet == Sheet::Tables     ? SheetField::EntryTarget
                                     : mapping_.sheet == Sheet::Entities ? SheetField::Entity
                                                                         : SheetField::Weapon};
        if (findColumnIndex(nameColumn) < 0)
            throw InputError(
                std::format("No column names the {0}. Add or map a \"{0}\" column.", nameColumn.getHeader()));
        nameIndex_ = findColumnIndex(nameColumn);
        if (columnIndices_.size() == 1 && !ignoredHeaders.empty())
            throw InputError("Only the name column is mapped: no column contains a weight, health, damage or other "
                             "number. Map one of " +
                             formatList(ignoredHeaders, "or") + ".");
    }

    /// True for a comment, a separator line, or a footnote (a single cell after a blank row at the end).
    bool isCommentRow(std::size_t row) {
        const std::vector<std::string>& cells = csv_.rows[row];
        if (cells.size() != 1 || columnIndices_.size() == 1)
            return false;
        const auto isShort = [](const std::vector<std::string>& otherRow) { return otherRow.size() <= 1; };
        inFootnotes_ |= csv_.rows[row - 1].empty() && csv_.rows.size() - row < 20 &&
                        std::all_of(csv_.rows.begin() + row, csv_.rows.end(), isShort);
        if (inFootnotes_ && messages_.size() < 10)
            messages_.push_back(std::format("Row {} was taken as a footnote, and left out.", row + 1));
        return inFootnotes_ || cells[0].starts_with('#') || normalizeCaseAndPunctuation(cells[0]).empty();
    }

    void findDataRows() {
        for (std::size_t row = mapping_.headerRow + 1; row < csv_.rows.size(); ++row) {
            const std::vector<std::string>& cells = csv_.rows[row];
            const auto hasText = [&](std::size_t column) { return !csv_.getCell(row, column).empty(); };
            const bool hasData = std::ranges::any_of(std::views::values(columnIndices_), hasText);
            if (!hasData || cells == csv_.rows[mapping_.headerRow] || isCommentRow(row))
                continue;
            if (cells.size() > csv_.rows[mapping_.headerRow].size() && csv_.separator == ',' &&
                mapping_.columns[cells.size() - 1].field == SheetField::Ignored && isNumericCell(cells.back()))
                throwCellError(row, cells.size() - 1,
                               "It lies beyond the last header. A number with a comma in it needs quotation marks.");
            rows_.push_back(row);
        }
        const auto isTotal = [this](const std::string& cell) {
            const std::string word = normalizeCaseAndPunctuation(cell);
            return (word == "total" || word == "totals" || word == "sum") && entities_.find(cell) < 0 &&
                   tables_.find(cell) < 0;
        };
        if (!rows_.empty() &&
            (isTotal(csv_.getCell(rows_.back(), nameIndex_)) || isTotal(csv_.getCell(rows_.back(), 0)))) {
            messages_.push_back(std::format("Row {} was taken as a total, and left out.", rows_.back() + 1));
            rows_.pop_back();
        }
        if (rows_.empty())
            throw InputError("There are no rows below the header.");
        if (rows_.size() > maxSheetRows)
            throw InputError(std::format("There are {} rows; the limit is {}.", rows_.size(), maxSheetRows));
    }

    /// Detects the decimal separator, and rejects weight columns that mix percentages with plain numbers.
    void resolveNumberFormat() {
        std::set<DecimalSeparator> separators;
        for (const auto& [column, index] : columnIndices_) {
            if (column.getInfo().valueType != SheetFieldInfo::ValueType::Number)
                continue;
            std::optional<bool> wasPercentage;
            for (const std::size_t row : rows_) {
                const std::string& cell = csv_.getCell(row, index);
                separators.insert(inferDecimalSeparator(cell));
                if (column.field == SheetField::Weight && !cell.empty() && cell != "0" &&
                    std::exchange(wasPercentage, cell.ends_with('%')) == !cell.ends_with('%'))
                    throwCellError(row, index,
                                   "This column mixes percentages with plain weights. Use one or the other.");
            }
        }
        separators.erase(DecimalSeparator::Unknown);
        decimalSeparator_ = mapping_.decimalSeparator != DecimalSeparator::Unknown ? mapping_.decimalSeparator
                            : separators.size() == 1                               ? *separators.begin()
                                                                                   : DecimalSeparator::Unknown;
        assumesDecimalPoint_ =
            decimalSeparator_ == DecimalSeparator::Unknown && separators.empty() && csv_.separator == ',';
    }

    void addHeaderQualifiers() {
        const bool canAddDifficulties = project_.difficulties.empty();
        for (std::size_t index = 0; index < mapping_.columns.size(); ++index) {
            const SheetColumn& column = mapping_.columns[index];
            if (column.getInfo().qualifier == SheetFieldInfo::Qualifier::Weapon &&
                !findById(project_.weapons, column.qualifier))
                project_.weapons[weapons_.findOrAdd(column.qualifier)].edit().id = column.qualifier;
            if (column.getInfo().qualifier != SheetFieldInfo::Qualifier::Difficulty || column.qualifier.empty() ||
                column.qualifier == defaultDifficultyKey ||
                std::ranges::contains(project_.difficulties, column.qualifier))
                continue;
            if (!canAddDifficulties)
                throwCellError(
                    mapping_.headerRow, index,
                    std::format("The project has no difficulty \"{}\"; it has {}. Add it first, or map this column to "
                                "something else.",
                                column.qualifier, formatList(project_.difficulties)));
            project_.difficulties.push_back(column.qualifier);
        }
        if (canAddDifficulties && !project_.difficulties.empty())
            messages_.push_back(std::format("New difficulties: {}.", formatList(project_.difficulties)));
    }

    void applyCell(std::size_t row, SheetRow target, const SheetColumn& column, bool isNewItem = false) {
        const std::size_t index = findColumnIndex(column);
        std::string text = csv_.getCell(row, index);
        if (text.empty() && (!isNewItem || (!column.qualifier.empty() && findColumnIndex({column.field}) >= 0) ||
                             column.field == SheetField::Kind))
            return;
        if (text.empty() && column == SheetColumn{SheetField::Weight})
            throwCellError(row, index, "It is empty. Give the entry a weight, or 0 for never.");
        if (column.field == SheetField::Chance && !text.empty() && !text.ends_with('%') &&
            csv_.getCell(mapping_.headerRow, index).contains('%'))
            text += '%';
        const bool isNumberList = column.getInfo().valueType == SheetFieldInfo::ValueType::NumberList;
        const bool hasDecimalPoint = (assumesDecimalPoint_ || isNumberList) && !text.contains(',');
        try {
            setCell(project_, target, column, text, hasDecimalPoint ? DecimalSeparator::Point : decimalSeparator_);
        } catch (const InputError& error) {
            throwCellError(row, index, error.what());
        }
    }

    /// Applies a cell that several rows may repeat. Throws InputError if their values differ.
    void applySharedCell(std::size_t row, int item, const SheetColumn& column) {
        const std::size_t index = findColumnIndex(column);
        if (csv_.getCell(row, index).empty())
            return;
        applyCell(row, {item}, column);
        const std::string value = getCellText(project_, {item}, column);
        const auto& [firstRow, firstValue] = firstValues_.try_emplace({column, item}, row, value).first->second;
        if (firstValue != value)
            throwCellError(row, index,
                           std::format("Cell {} gave this {} as {}, and it can have only one.",
                                       formatCellAddress(firstRow, index), column.getInfo().name, firstValue));
    }

    void inferKind(std::size_t row, int entity) {
        if (entities_.isNew(entity) && project_.entities[entity]->health > 0 &&
            csv_.getCell(row, findColumnIndex({SheetField::Kind})).empty() &&
            !firstValues_.contains({{SheetField::Kind}, entity}))
            project_.entities[entity].edit().kind = EntityKind::Enemy;
    }

    void readNamedRows() {
        const bool isEntitySheet = mapping_.sheet == Sheet::Entities;
        std::map<int, std::size_t> rowByItem;
        for (const std::size_t row : rows_) {
            const std::string& name = csv_.getCell(row, nameIndex_);
            if (name.empty())
                throwCellError(row, nameIndex_, "It is empty, and each row needs a name.");
            const int item = isEntitySheet ? entities_.findOrAdd(name) : weapons_.findOrAdd(name);
            if (!rowByItem.emplace(item, row).second)
                throwCellError(row, nameIndex_, std::format("Row {} is called \"{}\" too.", rowByItem[item] + 1, name));
            for (const auto& [column, index] : columnIndices_)
                if (index != nameIndex_)
                    applyCell(row, {item}, column, isEntitySheet ? entities_.isNew(item) : weapons_.isNew(item));
            if (isEntitySheet)
                inferKind(row, item);
        }
    }

    void readTables() {
        if (rows_.size() > 1 &&
            std::ranges::all_of(rows_, [this](std::size_t row) { return csv_.getCell(row, nameIndex_).empty(); }) &&
            std::ranges::any_of(columnIndices_, [this](const auto& entry) {
                return entry.first.getInfo().isEntryField() && !csv_.getCell(rows_[0], entry.second).empty();
            }))
            throwCellError(rows_[0], nameIndex_, "The whole column is empty, so no entry has an entity or table.");
        // Create all tables first, to allow forward references. An empty cell continues the previous table.
        std::vector<int> tableByRow;
        std::string name = mapping_.defaultTable;
        for (const std::size_t row : rows_) {
            if (const std::string& cell = csv_.getCell(row, findColumnIndex({SheetField::Table})); !cell.empty())
                name = cell;
            if (name.empty())
                throwCellError(row, nameIndex_, "No table is named for this entry.");
            tableByRow.push_back(tables_.findOrAdd(name));
        }
        for (const int table : std::set(tableByRow.begin(), tableByRow.end()))
            for (SpawnTableEntry& entry : std::exchange(project_.tables[table].edit().entries, {}))
                previousEntries_.emplace(std::tuple(table, entry.entity, entry.table), std::move(entry));
        for (std::size_t index = 0; index < rows_.size(); ++index)
            readEntry(rows_[index], tableByRow[index]);
        reportRemovedEntries();
        if (!entities_.getNewNames().empty() && findColumnIndex({SheetField::Health}) < 0)
            messages_.emplace_back("The new entities are items until they get a kind and health.");
    }

    void reportRemovedEntries() {
        std::map<int, std::string> namesByTable;
        for (const auto& [key, entry] : previousEntries_) {
            std::string& names = namesByTable[std::get<0>(key)];
            names += std::format("{}{}", names.empty() ? "" : ", ",
                                 entry.table.empty() ? entry.entity.value_or("nothing") : "table: " + entry.table);
        }
        for (const auto& [table, names] : namesByTable)
            messages_.push_back(std::format("Entries removed from the table {}, as the sheet has no row for them: {}.",
                                            project_.tables[table]->id, names));
    }

    void readEntry(std::size_t row, int table) {
        bool isEntry = false;
        for (const auto& [column, index] : columnIndices_) {
            isEntry |= column.getInfo().isEntryField() && !csv_.getCell(row, index).empty();
            if (column.field >= SheetField::Chance && column.field <= SheetField::CarriedBoost)
                applySharedCell(row, table, column);
        }
        if (!isEntry)
            return;

        SpawnTableEntry entry;
        const std::string& target = csv_.getCell(row, nameIndex_);
        int entity = entities_.find(target);
        const std::optional<std::string> nestedName = parseNestedTableName(target);
        if (const int nestedTable = tables_.find(nestedName.value_or(target));
            entity < 0 && nestedTable >= 0 && (nestedName || nestedTable != table))
            entry.table = project_.tables[nestedTable]->id;
        else if (entity < 0 && nestedName)
            throwCellError(row, nameIndex_, std::format("There is no table called \"{}\".", *nestedName));
        else if (entity >= 0 || !isEmptyEntryTarget(target))
            entry.entity = project_.entities[entity = entities_.findOrAdd(target)]->id;
        const auto previous = previousEntries_.lower_bound({table, entry.entity, entry.table});
        const bool isNewEntry =
            previous == previousEntries_.end() || previous->first != std::tuple(table, entry.entity, entry.table);
        if (!isNewEntry)
            entry = std::move(previousEntries_.extract(previous).mapped());

        std::vector<SpawnTableEntry>& entries = project_.tables[table].edit().entries;
        entries.push_back(std::move(entry));
        for (const auto& [column, index] : columnIndices_) {
            if (column.getInfo().isEntryField() && index != nameIndex_)
                applyCell(row, {table, static_cast<int>(entries.size()) - 1}, column, isNewEntry);
            else if (column.getInfo().sheet == Sheet::Entities && entity >= 0)
                applySharedCell(row, entity, column);
        }
        if (entity >= 0)
            inferKind(row, entity);
    }

    Project& project_;
    const CsvTable& csv_;
    const SheetMapping& mapping_;
    ItemNameIndex<SpawnTable> tables_;
    ItemNameIndex<Entity> entities_;
    ItemNameIndex<Weapon> weapons_;
    std::map<SheetColumn, std::size_t> columnIndices_;
    std::size_t nameIndex_ = 0;
    std::vector<std::size_t> rows_;
    bool inFootnotes_ = false;
    DecimalSeparator decimalSeparator_ = DecimalSeparator::Unknown;
    /// True if nothing in the file indicates decimal commas, so that 1.234 has a decimal point.
    bool assumesDecimalPoint_ = false;
    std::map<std::pair<SheetColumn, int>, std::pair<std::size_t, std::string>> firstValues_;
    /// A re-imported entry keeps the values for which the file has no column.
    std::multimap<std::tuple<int, std::optional<std::string>, std::string>, SpawnTableEntry> previousEntries_;
    std::vector<std::string> messages_;
};

} // namespace

bool isSheetFile(const std::filesystem::path& file) {
    return hasExtension(file, {".csv", ".tsv", ".tab", ".txt"});
}

char getCsvSeparator(const std::filesystem::path& file) {
    return hasExtension(file, {".csv"}) ? ',' : '\t';
}

CsvTable readSheetFile(const std::filesystem::path& file) {
    const std::string text = readFile(file, maxCsvBytes);
    try {
        return parseCsv(text);
    } catch (const InputError& error) {
        throw InputError(std::format("{}: {}", pathToUtf8(file), error.what()));
    }
}

std::vector<std::string> importSheet(Project& project, const CsvTable& csv, const SheetMapping& mapping) {
    Project copy = project;
    std::vector<std::string> messages = SheetImporter(copy, csv, mapping).run();
    project = std::move(copy);
    return messages;
}

} // namespace warren
