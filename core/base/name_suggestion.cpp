#include "core/base/name_suggestion.h"

#include <algorithm>
#include <format>

namespace warren {
namespace {

char toLowerAscii(char character) {
    return character >= 'A' && character <= 'Z' ? static_cast<char>(character - 'A' + 'a') : character;
}

/// Whether at most `maxDistance` insertions, deletions, substitutions or transpositions turn `lhs` into `rhs`.
bool isWithinEditDistance(std::string_view lhs, std::string_view rhs, std::size_t maxDistance) {
    while (!lhs.empty() && !rhs.empty() && toLowerAscii(lhs[0]) == toLowerAscii(rhs[0])) {
        lhs.remove_prefix(1);
        rhs.remove_prefix(1);
    }
    if (lhs.empty() || rhs.empty())
        return lhs.size() + rhs.size() <= maxDistance;
    if (maxDistance-- == 0)
        return false;
    const bool isTransposed = lhs.size() > 1 && rhs.size() > 1 && lhs[0] == rhs[1] && lhs[1] == rhs[0];
    return isWithinEditDistance(lhs.substr(1), rhs, maxDistance) ||
           isWithinEditDistance(lhs, rhs.substr(1), maxDistance) ||
           isWithinEditDistance(lhs.substr(1), rhs.substr(1), maxDistance) ||
           (isTransposed && isWithinEditDistance(lhs.substr(2), rhs.substr(2), maxDistance));
}

} // namespace

std::string findClosestName(std::string_view input, std::span<const std::string> knownNames) {
    const std::size_t maxDistance = input.size() < 3 ? 0 : input.size() < 7 ? 1 : 2;
    for (std::size_t distance = 0; distance <= maxDistance; ++distance)
        for (const std::string& name : knownNames)
            if (isWithinEditDistance(input, name, distance))
                return name;
    return {};
}

std::string formatSuggestion(std::string_view input, std::span<const std::string> knownNames) {
    const std::string name = findClosestName(input, knownNames);
    return name.empty() ? name : std::format(" Did you mean \"{}\"?", name);
}

} // namespace warren
