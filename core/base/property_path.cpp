#include "core/base/property_path.h"

#include "core/base/strings.h"

#include <algorithm>

namespace warren {

PropertyPath PropertyPath::operator/(std::string_view key) const {
    PropertyPath result = *this;
    result.segments.emplace_back(key);
    return result;
}

PropertyPath PropertyPath::operator/(std::size_t index) const {
    return *this / std::to_string(index);
}

PropertyPath PropertyPath::getPrefix(std::size_t count) const {
    return {{segments.begin(), segments.begin() + static_cast<std::ptrdiff_t>(std::min(count, segments.size()))}};
}

bool PropertyPath::startsWith(const PropertyPath& prefix) const {
    return std::ranges::mismatch(prefix.segments, segments).in1 == prefix.segments.end();
}

int PropertyPath::getIndex(std::size_t depth) const {
    return depth < segments.size() ? parseDecimal<int>(segments[depth]).value_or(-1) : -1;
}

std::string PropertyPath::toString() const {
    std::string result;
    for (std::size_t depth = 0; depth < segments.size(); ++depth)
        result += getIndex(depth) >= 0 ? "[" + segments[depth] + "]" : (depth > 0 ? "." : "") + segments[depth];
    return result;
}

} // namespace warren
