#include "core/formats/csv/csv.h"

#include "core/base/diagnostic.h"
#include "core/base/strings.h"

#include <boost/algorithm/string/replace.hpp>
#include <glib.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

namespace warren {
namespace {

std::string_view trimWhitespace(std::string_view text) {
    for (std::size_t previousSize = 0; previousSize != text.size();) {
        previousSize = text.size();
        for (const std::string_view space : {" ", "\t", "\r", "\n", "\u00A0"}) {
            text.remove_prefix(text.starts_with(space) ? space.size() : 0);
            text.remove_suffix(text.ends_with(space) ? space.size() : 0);
        }
    }
    return text;
}

bool needsFormulaEscape(std::string_view text) {
    return !text.empty() && (std::string_view("=+-@'").contains(text[0]) || trimWhitespace(text) != text);
}

std::string unescapeCell(std::string_view cell) {
    cell = trimWhitespace(cell);
    return std::string(cell.starts_with('\'') && needsFormulaEscape(cell.substr(1)) ? cell.substr(1) : cell);
}

void requireUtf8(std::string_view text) {
    // GLib also rejects NUL, which indicates UTF-16.
    if (const char* end = nullptr; !text.empty() && !g_utf8_validate_len(text.data(), text.size(), &end))
        throw InputError(std::format("Line {} is not UTF-8 text. Save the sheet as \"CSV UTF-8\".",
                                     1 + std::ranges::count(text.substr(0, end - text.data()), '\n')));
}

class CsvParser {
public:
    CsvParser(std::string_view text, char separator)
        : text_(text), terminators_{separator, '\r', '\n'}, csv_{{}, separator} {}

    CsvTable parse() {
        while (offset_ < text_.size()) {
            std::vector<std::string>& row = csv_.rows.emplace_back();
            // Trailing empty cells are dropped, since spreadsheets pad rows to any length.
            for (column_ = 0;; ++column_) {
                if (std::string cell = unescapeCell(readCell()); !cell.empty()) {
                    if (column_ >= maxCsvColumns)
                        throw InputError(
                            std::format("Row {} has more than {} columns.", csv_.rows.size(), maxCsvColumns));
                    row.resize(column_);
                    row.push_back(std::move(cell));
                }
                if (!consume(csv_.separator))
                    break;
            }
            cellCount_ += 1 + row.size();
            if (cellCount_ > maxCsvCells)
                throw InputError(
                    std::format("By row {} the file exceeds the limit of {} cells.", csv_.rows.size(), maxCsvCells));
            consume('\r');
            consume('\n');
        }
        return std::move(csv_);
    }

private:
    bool consume(char character) {
        const bool found = offset_ < text_.size() && text_[offset_] == character;
        offset_ += found ? 1 : 0;
        return found;
    }

    std::string readCell() {
        while (consume(' ')) {
        }
        std::string cell;
        if (consume('"')) {
            for (bool isInQuotes = true; isInQuotes;) {
                const std::size_t quoteOffset = text_.find('"', offset_);
                if (quoteOffset == std::string_view::npos)
                    throw InputError(std::format("Cell {} opens a quotation mark that is never closed.",
                                                 formatCellAddress(csv_.rows.size() - 1, column_)));
                cell += text_.substr(offset_, quoteOffset - offset_);
                offset_ = quoteOffset + 1;
                isInQuotes = consume('"');
                cell += isInQuotes ? "\"" : "";
            }
        }
        const std::size_t end = std::min(text_.find_first_of(terminators_, offset_), text_.size());
        cell += text_.substr(offset_, end - offset_);
        offset_ = end;
        return cell;
    }

    std::string_view text_;
    std::string terminators_;
    CsvTable csv_;
    std::size_t offset_ = 0;
    std::size_t column_ = 0;
    std::size_t cellCount_ = 0;
};

/// Counts the rows in the first 64 KB that share the most frequent non-zero separator count.
int countConsistentRows(std::string_view text, char separator) {
    std::map<int, int> rowCounts;
    int separatorCount = 0;
    int maxRowCount = 0;
    bool isInQuotes = false;
    for (const char character : std::string(text.substr(0, 1 << 16)) + '\n') {
        isInQuotes ^= character == '"';
        separatorCount += !isInQuotes && character == separator ? 1 : 0;
        if (!isInQuotes && (character == '\n' || character == '\r') && separatorCount > 0)
            maxRowCount = std::max(maxRowCount, ++rowCounts[std::exchange(separatorCount, 0)]);
    }
    return maxRowCount;
}

} // namespace

const std::string& CsvTable::getCell(std::size_t row, std::size_t column) const {
    static const std::string empty;
    return row < rows.size() && column < rows[row].size() ? rows[row][column] : empty;
}

CsvTable parseCsv(std::string_view text, char separator) {
    text.remove_prefix(text.starts_with(byteOrderMark) ? byteOrderMark.size() : 0);
    requireUtf8(text);
    // Excel's separator directive, on a line that it does not display.
    if (text.starts_with("sep=") && text.size() > 5 && (text[5] == '\r' || text[5] == '\n')) {
        separator = text[4];
        text.remove_prefix(text.substr(5).starts_with("\r\n") ? 7 : 6);
    }
    if (separator == 0) {
        separator = ',';
        int bestRowCount = 0;
        for (const char candidate : {'\t', ';', ',', '|'}) {
            if (const int rowCount = countConsistentRows(text, candidate); rowCount > bestRowCount) {
                bestRowCount = rowCount;
                separator = candidate;
            }
        }
    }
    return CsvParser(text, separator).parse();
}

std::string formatCellAddress(std::size_t row, std::size_t column) {
    std::string columnName;
    for (std::size_t remaining = column + 1; remaining > 0; remaining = (remaining - 1) / 26)
        columnName.insert(columnName.begin(), static_cast<char>('A' + (remaining - 1) % 26));
    return columnName + std::to_string(row + 1);
}

std::string escapeTextCell(const std::string& text) {
    return needsFormulaEscape(text) ? "'" + text : text;
}

std::string formatNumberCell(double number) {
    return std::isnan(number) ? "" : formatNumber(number);
}

std::string formatCsvLine(std::span<const std::string> cells, char separator) {
    std::string line;
    for (const std::string& cell : cells) {
        if (&cell != cells.data())
            line += separator;
        // Quote every candidate separator: a spreadsheet that splits on another one could otherwise start a formula
        // inside the cell.
        const bool needsQuotes = cell.find_first_of("\",;\t|\r\n") != std::string::npos;
        line += needsQuotes ? '"' + boost::replace_all_copy(cell, "\"", "\"\"") + '"' : cell;
    }
    return line + '\n';
}

} // namespace warren
