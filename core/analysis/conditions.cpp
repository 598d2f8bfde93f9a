#include "core/analysis/conditions.h"

#include "core/base/diagnostic.h"
#include "core/base/name_matching.h"
#include "core/base/name_suggestion.h"
#include "core/base/strings.h"

#include <boost/algorithm/string/trim.hpp>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <ranges>
#include <sstream>

namespace warren {
namespace {

MetricCondition parseCondition(const std::string& text) {
    const std::size_t operatorOffset = std::min(text.find_first_of("<>=!"), text.size());
    const std::size_t numberOffset = std::min(text.find_first_not_of("<>=!", operatorOffset), text.size());
    const std::string comparison = text.substr(operatorOffset, numberOffset - operatorOffset);
    const std::string number = boost::trim_copy(text.substr(numberOffset));
    const auto isAnyOf = [&](auto... operators) { return ((comparison == operators) || ...); };
    MetricCondition condition{text, boost::trim_copy(text.substr(0, operatorOffset)), isAnyOf("<", "<=", "!="),
                              isAnyOf("=", "==", "<=", ">="), isAnyOf(">", ">=", "!=")};
    const auto [end, error] = std::from_chars(number.data(), number.data() + number.size(), condition.threshold);
    const std::string_view suffix(end, number.data() + number.size());
    if (error != std::errc{} || !std::isfinite(condition.threshold) || !(suffix.empty() || suffix == "%") ||
        !(condition.acceptsLess || condition.acceptsEqual || condition.acceptsGreater))
        throw InputError(std::format("\"{}\" is not a valid condition. Expected a name, one of < <= = != >= >, and a "
                                     "number with a decimal point, as in balance >= 0.9.",
                                     text));
    condition.threshold /= suffix == "%" ? 100 : 1;
    return condition;
}

} // namespace

std::vector<MetricCondition> parseConditions(std::string_view text, std::span<const Metric> metrics,
                                             std::span<const std::string> extraNames) {
    std::vector names(std::from_range, std::views::transform(metrics, &Metric::name));
    names.append_range(extraNames);

    std::vector<MetricCondition> conditions;
    std::string list(text);
    for (std::size_t offset = 0; offset < list.size(); ++offset)
        if (equalsIgnoringCase(std::string_view(list).substr(offset, 5), " and "))
            list.replace(offset, 5, ",");
    std::istringstream stream(list + ",");
    for (std::string part; std::getline(stream, part, ',');) {
        MetricCondition& condition = conditions.emplace_back(parseCondition(boost::trim_copy(part)));
        auto match = std::ranges::find(names, condition.name);
        if (match == names.end())
            match = std::ranges::find_if(names, std::bind_front(equalsIgnoringCase, condition.name));
        if (match == names.end()) {
            const std::string hint = formatSuggestion(condition.name, names);
            throw InputError(std::format("Unknown metric \"{}\".{}", condition.name,
                                         hint.empty() ? " Valid names are " + formatList(names) + "." : hint));
        }
        condition.name = *match;
        if (const auto index = match - names.begin(); index < std::ssize(metrics))
            condition.metricIndex = static_cast<int>(index);
    }
    return conditions;
}

bool areAllSatisfied(std::span<const MetricCondition> conditions, std::span<const double> values) {
    return !values.empty() && std::ranges::all_of(conditions, [values](const MetricCondition& condition) {
        return condition.isSatisfiedBy(values[condition.metricIndex]);
    });
}

bool requiresPlaytest(std::span<const MetricCondition> conditions, std::span<const Metric> metrics) {
    return std::ranges::any_of(conditions, [metrics](const MetricCondition& condition) {
        return condition.metricIndex >= 0 && metrics[condition.metricIndex].source == Metric::Source::Playtest;
    });
}

} // namespace warren
