#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace warren {

inline constexpr std::size_t maxCsvBytes = 16 << 20;
inline constexpr std::size_t maxCsvColumns = 1000;
inline constexpr std::size_t maxCsvCells = 2'000'000;
/// Spreadsheet programs decode a file with this prefix as UTF-8.
inline constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";

/// Unquoted, trimmed cells. Empty rows are kept, so that row numbers match the spreadsheet's.
struct CsvTable {
    std::vector<std::vector<std::string>> rows;
    char separator = ',';

    /// Returns an empty string if `row` or `column` is out of range.
    const std::string& getCell(std::size_t row, std::size_t column) const;
};

/// Parses UTF-8 `text`. If `separator` is 0, picks the tab, semicolon, comma or bar that gives the most consistent
/// rows. Throws InputError, naming the row.
CsvTable parseCsv(std::string_view text, char separator = 0);

/// Returns the A1-style address, such as "C12".
std::string formatCellAddress(std::size_t row, std::size_t column);

/// Prefixes an apostrophe if a spreadsheet would evaluate `text` as a formula. parseCsv removes it.
std::string escapeTextCell(const std::string& text);
/// Returns the shortest text that round-trips; empty for NaN.
std::string formatNumberCell(double number);
/// Quotes cells where required and appends a newline.
std::string formatCsvLine(std::span<const std::string> cells, char separator = ',');

} // namespace warren
