#pragma once

#include <array>
#include <charconv>
#include <cmath>
#include <format>
#include <optional>
#include <span>

namespace warren {

/// The shortest text that round-trips. Unlike std::format("{}"), it gives 100000 and 0.0001, not 1e+05 and 1e-04.
std::string formatNumber(std::floating_point auto value) {
    const bool isFixed = value == 0 || (std::abs(value) >= decltype(value)(1e-4) && std::abs(value) < 1e16);
    std::array<char, 48> digits;
    const auto notation = isFixed ? std::chars_format::fixed : std::chars_format::scientific;
    return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value, notation).ptr};
}

/// Returns nullopt unless all of `text` is one decimal number in the range of `Number`.
template <class Number>
std::optional<Number> parseDecimal(std::string_view text) {
    Number number{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc{} && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

/// For example "1 room" or "2 rooms".
std::string formatCount(long long count, std::string_view noun);

/// For example "a", "a and b" or "a, b and c". A list of more than 8 items is truncated with "and 12 more".
std::string formatList(std::span<const std::string> items, std::string_view conjunction = "and");

} // namespace warren
