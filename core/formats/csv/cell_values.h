#pragma once

#include "core/base/value_types.h"

#include <string_view>

// Parsing and formatting of spreadsheet cells. Parsers throw InputError with the cause; the caller adds the address.
namespace warren {

enum class DecimalSeparator { Unknown, Point, Comma };

/// Returns Unknown if `cell` is ambiguous: "0,5" and "1,234.5" determine the separator, "1,234" does not.
DecimalSeparator inferDecimalSeparator(std::string_view cell);
/// True if `cell` parses as a number with either decimal separator.
bool isNumericCell(std::string_view cell);

/// Accepts thousands separators and a percent sign, which divides by 100. `separator` resolves ambiguous cells.
double parseNumberCell(std::string_view cell, DecimalSeparator separator);
int parseIntCell(std::string_view cell, DecimalSeparator separator);
/// Accepts "2", "1-3", "1..3" and "1 to 3".
Range parseRangeCell(std::string_view cell, DecimalSeparator separator);
/// Accepts yes/no, true/false, on/off, 1/0, their initials y/n/t/f, and x. An empty cell is false.
bool parseBoolCell(std::string_view cell);
/// Parses space-separated numbers.
std::vector<double> parseNumberList(std::string_view cell, DecimalSeparator separator);
/// Parses position=value pairs, as in "0=1 0.5=2".
Curve parseCurveCell(std::string_view cell, DecimalSeparator separator);

std::string formatRangeCell(const Range& range);
std::string formatNumberList(const std::vector<double>& numbers);
std::string formatCurveCell(const Curve& curve);

/// Converts to lower case and replaces each run of punctuation with one space, for comparing spellings.
std::string normalizeCaseAndPunctuation(std::string_view text);

} // namespace warren
