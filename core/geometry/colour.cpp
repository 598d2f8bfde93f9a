#include "core/geometry/colour.h"

#include <charconv>
#include <format>

namespace warren {

Vec3 srgbToLinear(Vec3 srgb) {
    return glm::mix(glm::pow((srgb + 0.055F) / 1.055F, Vec3{2.4F}), srgb / 12.92F,
                    glm::lessThanEqual(srgb, Vec3{0.04045F}));
}

Vec3 linearToSrgb(Vec3 linear) {
    linear = glm::clamp(linear, 0.0F, 1.0F);
    return glm::mix(1.055F * glm::pow(linear, Vec3{1 / 2.4F}) - 0.055F, linear * 12.92F,
                    glm::lessThanEqual(linear, Vec3{0.0031308F}));
}

Vec3 parseHexColour(std::string_view text, Vec3 defaultColour) {
    unsigned value = 0;
    const char* const end = text.data() + text.size();
    if ((text.size() != 4 && text.size() != 7) || text.front() != '#' ||
        std::from_chars(&text[1], end, value, 16).ptr != end)
        return defaultColour;
    const unsigned bitCount = text.size() == 4 ? 4 : 8;
    const unsigned mask = (1U << bitCount) - 1;
    return srgbToLinear(Vec3(value >> 2 * bitCount, value >> bitCount & mask, value & mask) / static_cast<float>(mask));
}

std::string formatHexColour(Vec3 linear) {
    const Int3 bytes = glm::round(linearToSrgb(linear) * 255.0F);
    return std::format("#{:02x}{:02x}{:02x}", bytes.x, bytes.y, bytes.z);
}

} // namespace warren
