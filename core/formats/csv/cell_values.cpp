#include "core/formats/csv/cell_values.h"

#include "core/base/diagnostic.h"
#include "core/base/strings.h"

#include <boost/algorithm/string/replace.hpp>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <optional>
#include <sstream>

namespace warren {
namespace {

constexpr std::size_t maxNumberLength = 400;

bool isDigit(char character) {
    return character >= '0' && character <= '9';
}

/// Returns nullopt unless `cell` is a number with this decimal `separator` and valid thousands grouping.
std::optional<double> tryParseNumber(std::string_view cell, char separator) {
    if (cell.size() > maxNumberLength)
        return std::nullopt;
    std::string text(cell);
    for (const auto& [original, replacement] :
         {std::pair("−", "-"), {"\u00A0", " "}, {"\u202F", " "}, {"’", "'"}, {" %", "%"}})
        boost::replace_all(text, original, replacement);
    const bool isPercentage = text.ends_with('%');
    text.resize(text.size() - (isPercentage ? 1 : 0));
    text.erase(0, text.starts_with('+') ? 1 : 0);

    const std::size_t start = text.starts_with('-') ? 1 : 0;
    const std::size_t end = std::min(text.find_first_of(std::string{separator, 'e', 'E'}), text.size());
    std::string normalized = text.substr(0, start);
    const bool isGrouped = !std::all_of(text.begin() + start, text.begin() + end, isDigit);
    for (std::size_t index = start; index < end; ++index) {
        const bool isGroupSeparator = isGrouped && (end - index) % 4 == 0;
        if (isGroupSeparator ? index == start || text[start] == '0' || !std::string_view(".,' ").contains(text[index])
                             : !isDigit(text[index]))
            return std::nullopt;
        if (!isGroupSeparator)
            normalized += text[index];
    }
    std::string suffix = text.substr(end);
    if (suffix.starts_with(separator))
        suffix[0] = '.';
    normalized += suffix;
    // Scaling by a decimal exponent makes "7%" parse to exactly the same double as "0.07".
    const bool hasExponent = isPercentage && suffix.find_first_of("eE") == std::string::npos;
    normalized += hasExponent ? "e-2" : "";
    double number = 0;
    const auto [parseEnd, error] = std::from_chars(normalized.data(), normalized.data() + normalized.size(), number);
    if (error != std::errc{} || parseEnd != normalized.data() + normalized.size())
        return std::nullopt;
    return isPercentage && !hasExponent ? number / 100 : number;
}

} // namespace

DecimalSeparator inferDecimalSeparator(std::string_view cell) {
    const bool parsesWithPoint = tryParseNumber(cell, '.').has_value();
    return parsesWithPoint == tryParseNumber(cell, ',').has_value() ? DecimalSeparator::Unknown
           : parsesWithPoint                                        ? DecimalSeparator::Point
                                                                    : DecimalSeparator::Comma;
}

bool isNumericCell(std::string_view cell) {
    return tryParseNumber(cell, '.') || tryParseNumber(cell, ',');
}

double parseNumberCell(std::string_view cell, DecimalSeparator separator) {
    const std::optional<double> pointValue = tryParseNumber(cell, '.');
    const std::optional<double> commaValue =
        cell.find_first_of(".,") == std::string_view::npos ? pointValue : tryParseNumber(cell, ',');
    if (!pointValue && !commaValue)
        throw InputError(cell.empty() ? "It is empty, but a number is required."
                                      : std::format("\"{:.60}\" is not a number.", cell));
    if (pointValue && commaValue && *pointValue != *commaValue && separator == DecimalSeparator::Unknown)
        throw InputError(std::format("\"{}\" may mean {} or {}. Write it without a thousands separator or with another "
                                     "decimal, or specify the decimal separator.",
                                     cell, formatNumber(*pointValue), formatNumber(*commaValue)));
    return pointValue && (!commaValue || separator != DecimalSeparator::Comma) ? *pointValue : *commaValue;
}

int parseIntCell(std::string_view cell, DecimalSeparator separator) {
    const double number = parseNumberCell(cell, separator);
    if (number != std::floor(number) || std::abs(number) > 2e9)
        throw InputError(std::format("\"{}\" is not an integer from -2e9 to 2e9.", cell));
    return static_cast<int>(number);
}

Range parseRangeCell(std::string_view cell, DecimalSeparator separator) {
    std::string text(cell);
    for (const char* delimiter : {"–", "—", "..", "to", "TO", "To", "~"})
        boost::replace_all(text, delimiter, "-");
    const std::size_t dashIndex = text.find('-', 1);
    const std::string minText = boost::replace_all_copy(text.substr(0, dashIndex), " ", "");
    const std::string maxText =
        dashIndex == std::string::npos ? minText : boost::replace_all_copy(text.substr(dashIndex + 1), " ", "");
    if (!isNumericCell(minText) || !isNumericCell(maxText))
        throw InputError(std::format("\"{:.60}\" is neither a number nor a range such as 1..3. A spreadsheet may have "
                                     "turned a range into a date.",
                                     cell));
    const Range range{parseIntCell(minText, separator), parseIntCell(maxText, separator)};
    if (range.min > range.max)
        throw InputError(std::format("The range \"{}\" must give its lower number first.", cell));
    return range;
}

bool parseBoolCell(std::string_view cell) {
    const std::string word = normalizeCaseAndPunctuation(cell);
    const bool isTrue = std::ranges::contains(std::array{"yes", "y", "true", "t", "1", "x", "on"}, word);
    if (!isTrue && !std::ranges::contains(std::array{"no", "n", "false", "f", "0", "off", ""}, word))
        throw InputError(std::format("\"{:.60}\" is neither yes nor no.", cell));
    return isTrue;
}

std::vector<double> parseNumberList(std::string_view cell, DecimalSeparator separator) {
    std::vector<double> numbers;
    std::istringstream words(boost::replace_all_copy(std::string(cell), ", ", " "));
    for (std::string word; words >> word;)
        numbers.push_back(parseNumberCell(word, separator));
    return numbers;
}

Curve parseCurveCell(std::string_view cell, DecimalSeparator separator) {
    const std::vector<double> numbers =
        parseNumberList(boost::replace_all_copy(std::string(cell), "=", " "), separator);
    Curve curve;
    for (std::size_t index = 0; index < numbers.size(); index += 2) {
        if (index + 1 == numbers.size() || numbers[index] < 0 || numbers[index] > 1)
            throw InputError(std::format(
                "\"{:.60}\" is not a curve. Use depth=factor pairs with depth from 0 to 1, as in 0=1 1=3.", cell));
        curve.push_back({numbers[index], numbers[index + 1]});
    }
    return curve;
}

std::string formatRangeCell(const Range& range) {
    return range.min == range.max ? std::to_string(range.min) : std::format("{}..{}", range.min, range.max);
}

std::string formatNumberList(const std::vector<double>& numbers) {
    std::string text;
    for (const double number : numbers)
        text += (text.empty() ? "" : " ") + formatNumber(number);
    return text;
}

std::string formatCurveCell(const Curve& curve) {
    std::string text;
    for (const CurvePoint& point : curve)
        text += (text.empty() ? "" : " ") + formatNumber(point.position) + "=" + formatNumber(point.value);
    return text;
}

std::string normalizeCaseAndPunctuation(std::string_view text) {
    std::string words;
    for (const char character : text) {
        if (character >= 'A' && character <= 'Z')
            words += static_cast<char>(character - 'A' + 'a');
        else if (isDigit(character) || (character >= 'a' && character <= 'z') ||
                 static_cast<unsigned char>(character) >= 0x80)
            words += character;
        else if (!words.empty() && words.back() != ' ')
            words += ' ';
    }
    words.resize(words.size() - (words.ends_with(' ') ? 1 : 0));
    return words;
}

} // namespace warren
