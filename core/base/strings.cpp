#include "core/base/strings.h"

#include <algorithm>

namespace warren {

std::string formatCount(long long count, std::string_view noun) {
    return std::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string formatList(std::span<const std::string> items, std::string_view conjunction) {
    const std::size_t displayedCount = std::min<std::size_t>(items.size(), 8);
    std::string result;
    for (std::size_t index = 0; index < displayedCount; ++index) {
        if (index > 0)
            result += index + 1 == items.size() ? std::format(" {} ", conjunction) : ", ";
        result += items[index];
    }
    if (displayedCount < items.size())
        result += std::format(" {} {} more", conjunction, items.size() - displayedCount);
    return result;
}

} // namespace warren
