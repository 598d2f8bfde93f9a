#include "core/formats/csv/sheet_mapping.h"

#include "core/generation/populate/compiled_spawn_tables.h"
#include "core/model/collections.h"
#include "core/model/property_editing.h"

#include <boost/algorithm/string/replace.hpp>

#include <algorithm>
#include <sstream>

namespace warren {
namespace {

constexpr std::size_t maxTitleRows = 50;

/// Returns the known name that normalises to `words`, or else `words` with underscores for spaces.
std::string resolveName(const std::vector<std::string>& knownNames, const std::string& words) {
    const auto found = std::ranges::find(knownNames, words, normalizeCaseAndPunctuation);
    return found == knownNames.end() ? boost::replace_all_copy(words, " ", "_") : *found;
}

class HeaderParser {
public:
    HeaderParser(const Project& project, Sheet sheet)
        : sheet_(sheet),
          knownNames_{{{}, project.difficulties, getIds(project, collections::weapons), collectStatNames(project)}} {
        if (project.difficulties.empty())
            knownNames_[1] = {"easy", "normal", "medium", "hard"};
        for (const SheetFieldInfo& info : getSheetFields()) {
            if (info.field == SheetField::Ignored || !isFieldAllowed(sheet, info.field))
                continue;
            std::istringstream names(std::string(info.name) + "," + std::string(info.synonyms));
            for (std::string name; std::getline(names, name, ',');)
                aliases_.emplace_back(normalizeCaseAndPunctuation(name), &info);
        }
    }

    /// Also returns the alias rank: if two headers map to one column, the lower rank wins.
    std::pair<SheetColumn, std::size_t> parse(std::string_view header) const {
        const std::string words = normalizeCaseAndPunctuation(header);
        for (std::size_t rank = 0; rank < aliases_.size(); ++rank)
            if (const auto& [name, info] = aliases_[rank];
                words == name && info->qualifier <= SheetFieldInfo::Qualifier::Difficulty)
                return {{info->field}, rank};
        for (const bool allowUnknown : {false, true})
            for (std::size_t rank = 0; rank < aliases_.size(); ++rank)
                if (std::optional<SheetColumn> column = parseQualified(header, words, rank, allowUnknown))
                    return {*column, rank};
        if (const std::string difficulty = resolveName(knownNames_[1], words);
            sheet_ == Sheet::Tables && isKnownName(1, difficulty))
            return {{SheetField::Weight, difficulty}, 0};
        return {};
    }

    SheetColumn makeStatColumn(std::string_view header) const {
        return {SheetField::Stat, resolveName(knownNames_[3], normalizeCaseAndPunctuation(header))};
    }

private:
    bool isKnownName(std::size_t qualifierIndex, const std::string& name) const {
        return std::ranges::contains(knownNames_[qualifierIndex], name);
    }

    /// Parses "weight easy" or "easy weight". An unknown qualifier must follow the field's canonical name.
    std::optional<SheetColumn> parseQualified(std::string_view header, const std::string& words, std::size_t rank,
                                              bool allowUnknown) const {
        const auto& [name, info] = aliases_[rank];
        const auto qualifierIndex = static_cast<std::size_t>(info->qualifier);
        if (info->qualifier == SheetFieldInfo::Qualifier::None)
            return std::nullopt;
        if (const std::string prefix = std::string(info->name) + ":";
            header.starts_with(prefix) && header.size() > prefix.size()) {
            const std::string qualifier(header.substr(prefix.size()));
            const std::string resolved =
                resolveName(knownNames_[qualifierIndex], normalizeCaseAndPunctuation(qualifier));
            const bool isResolvable = isKnownName(qualifierIndex, resolved) || qualifier.starts_with(' ');
            const bool isVerbatim = isKnownName(qualifierIndex, qualifier) || !isResolvable;
            return SheetColumn{info->field, isVerbatim ? qualifier : resolved};
        }
        const bool isPrefix = words.starts_with(name + " ");
        if (!isPrefix && !words.ends_with(" " + name))
            return std::nullopt;
        const std::string qualifier =
            resolveName(knownNames_[qualifierIndex],
                        isPrefix ? words.substr(name.size() + 1) : words.substr(0, words.size() - name.size() - 1));
        const bool canBeNew = allowUnknown && isPrefix && name == normalizeCaseAndPunctuation(info->name) &&
                              (info->field == SheetField::Weight || header.contains(':'));
        return isKnownName(qualifierIndex, qualifier) || canBeNew ? std::optional(SheetColumn{info->field, qualifier})
                                                                  : std::nullopt;
    }

    Sheet sheet_;
    /// Indexed by SheetFieldInfo::Qualifier.
    std::array<std::vector<std::string>, 4> knownNames_;
    std::vector<std::pair<std::string, const SheetFieldInfo*>> aliases_;
};

bool hasField(const std::vector<SheetColumn>& columns, std::initializer_list<SheetField> fields) {
    return std::ranges::find_first_of(columns, fields, {}, &SheetColumn::field) != columns.end();
}

std::vector<SheetColumn> parseHeaders(const HeaderParser& parser, const std::vector<std::string>& headers) {
    std::vector<SheetColumn> columns;
    std::vector<std::size_t> ranks;
    for (const std::string& header : headers) {
        auto [column, rank] = parser.parse(header);
        // "id" wins over "name". Headers of equal rank are both kept, and the import reports the conflict.
        const std::size_t duplicate = std::find(columns.begin(), columns.end(), column) - columns.begin();
        if (duplicate < columns.size() && ranks[duplicate] != rank &&
            column.getInfo().valueType == SheetFieldInfo::ValueType::Text)
            (ranks[duplicate] < rank ? column : columns[duplicate]) = {};
        columns.push_back(column);
        ranks.push_back(rank);
    }
    return columns;
}

/// True if most non-empty cells below `headerRow` are numbers. The import reports any that is not.
bool isNumericColumn(const CsvTable& csv, std::size_t headerRow, std::size_t column) {
    int balance = 0;
    for (std::size_t row = headerRow + 1; row < std::min(csv.rows.size(), headerRow + 1000); ++row)
        if (const std::string& cell = csv.getCell(row, column); !cell.empty())
            balance += isNumericCell(cell) ? 1 : -1;
    return balance > 0;
}

int scoreColumns(Sheet sheet, const std::vector<SheetColumn>& columns) {
    using enum SheetField;
    const bool hasKeyField = sheet == Sheet::Tables    ? hasField(columns, {Table, Weight, Chance, Count})
                             : sheet == Sheet::Weapons ? hasField(columns, {Damage, StartRounds})
                                                       : hasField(columns, {Health, Kind, Rounds});
    const auto mappedCount = std::ssize(columns) - std::ranges::count(columns, Ignored, &SheetColumn::field);
    // A weight column implies Tables; otherwise a health column implies Entities, even with a damage column.
    const int priority = !hasKeyField               ? (sheet == Sheet::Entities ? 1 : 0)
                         : sheet == Sheet::Tables   ? 4
                         : sheet == Sheet::Entities ? 3
                                                    : 2;
    return mappedCount == 0 ? 0 : priority * 10'000 + static_cast<int>(mappedCount);
}

} // namespace

bool isFieldAllowed(Sheet sheet, SheetField field) {
    return field == SheetField::Ignored || SheetColumn{field}.getInfo().sheet == sheet ||
           (sheet == Sheet::Tables && field >= SheetField::Kind && field <= SheetField::Stat);
}

SheetColumn parseColumnHeader(const Project& project, Sheet sheet, std::string_view header) {
    return HeaderParser(project, sheet).parse(header).first;
}

SheetMapping inferSheetMapping(const Project& project, const CsvTable& csv, std::optional<Sheet> sheet,
                               std::optional<std::size_t> headerRow) {
    const auto countNonEmpty = [&csv](std::size_t row) {
        return std::ssize(csv.rows[row]) - std::ranges::count(csv.rows[row], "");
    };
    // A title fills one or two cells; the header is the first row with about the maximum cell count.
    const std::size_t rowLimit = std::min(csv.rows.size(), maxTitleRows);
    std::ptrdiff_t maxCellCount = 0;
    for (std::size_t row = 0; row < rowLimit; ++row)
        maxCellCount = std::max(maxCellCount, countNonEmpty(row));
    SheetMapping best{sheet.value_or(Sheet::Entities), headerRow.value_or(0)};
    while (!headerRow && best.headerRow + 1 < rowLimit && countNonEmpty(best.headerRow) < maxCellCount)
        ++best.headerRow;

    int bestScore = 0;
    const std::size_t lastRow = best.headerRow;
    for (const Sheet candidate : {Sheet::Tables, Sheet::Entities, Sheet::Weapons}) {
        if (sheet && sheet != candidate)
            continue;
        const HeaderParser parser(project, candidate);
        for (std::size_t row = headerRow.value_or(0); row <= lastRow && row < csv.rows.size(); ++row) {
            if (row < lastRow && 2 * countNonEmpty(row) <= maxCellCount)
                continue;
            std::vector<SheetColumn> columns = parseHeaders(parser, csv.rows[row]);
            if (const int score = scoreColumns(candidate, columns); score > bestScore) {
                bestScore = score;
                best = {candidate, row, std::move(columns)};
            }
        }
    }
    for (const std::vector<std::string>& row : csv.rows)
        best.columns.resize(std::max(best.columns.size(), row.size()));

    const HeaderParser parser(project, best.sheet);
    const bool hasWeights = hasField(best.columns, {SheetField::Weight});
    for (std::size_t index = 0; index < best.columns.size(); ++index) {
        SheetColumn& column = best.columns[index];
        const std::string& header = csv.getCell(best.headerRow, index);
        if (column.field == SheetField::Chance && !hasWeights)
            column.field = SheetField::Weight;
        else if (column.field == SheetField::Ignored && best.sheet == Sheet::Entities &&
                 !normalizeCaseAndPunctuation(header).empty() && isNumericColumn(csv, best.headerRow, index))
            column = parser.makeStatColumn(header);
    }
    return best;
}

} // namespace warren
