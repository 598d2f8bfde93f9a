#include "core/base/name_matching.h"

#include <algorithm>

namespace warren {
namespace {

// Not std::isalpha and its relatives, which depend on the locale: in Turkish, the lower case of I is not i.
constexpr auto isAsciiLower = [](char byte) { return byte >= 'a' && byte <= 'z'; };
constexpr auto isAsciiUpper = [](char byte) { return byte >= 'A' && byte <= 'Z'; };
constexpr auto isAlphabetic = [](unsigned char byte) { return isAsciiLower(byte) || isAsciiUpper(byte) || byte > 127; };

bool isWordBoundary(std::string_view name, std::size_t offset) {
    if (offset == 0 || offset >= name.size())
        return true;
    // No-break space and ideographic space.
    for (const std::string_view space : {"\u00A0", "\u3000"})
        if (name.substr(0, offset).ends_with(space) || name.substr(offset).starts_with(space))
            return true;
    return !isAlphabetic(name[offset - 1]) || !isAlphabetic(name[offset]) ||
           (isAsciiLower(name[offset - 1]) && isAsciiUpper(name[offset]));
}

} // namespace

bool equalsIgnoringCase(std::string_view lhs, std::string_view rhs) {
    const auto toLower = [](char byte) { return isAsciiUpper(byte) ? byte - 'A' + 'a' : byte; };
    return std::ranges::equal(lhs, rhs, {}, toLower, toLower);
}

bool containsAnyKeyword(std::string_view name, const std::vector<std::string>& keywords) {
    for (const std::string& keyword : keywords) {
        for (std::size_t offset = 0; !keyword.empty() && offset + keyword.size() <= name.size(); ++offset) {
            const std::size_t end = offset + keyword.size();
            if (isWordBoundary(name, offset) && equalsIgnoringCase(name.substr(offset, keyword.size()), keyword) &&
                (isWordBoundary(name, end) ||
                 (equalsIgnoringCase(name.substr(end, 1), "s") && isWordBoundary(name, end + 1))))
                return true;
        }
    }
    return false;
}

} // namespace warren
