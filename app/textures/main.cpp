// Renders the built-in textures to a source file at build time; at run time they would take a third of a small export.
#include "app/textures/patterns.h"
#include "core/io/image.h"

#include <algorithm>
#include <fstream>
#include <iostream>

namespace warren {
namespace {

std::string renderPatternPng(const SurfacePattern& pattern) {
    constexpr int size = patternSize;
    Image image{Int2{size}, 1};
    for (int y = 0; y < size; ++y)
        for (int x = 0; x < size; ++x)
            image.bytes.push_back(static_cast<std::uint8_t>(
                255 * std::clamp(pattern.getBrightness((Vec2(Int2{x, y}) + 0.5F) / float{size}), 0.0F, 1.0F)));
    return encodePng(image);
}

void writeSurfacesSource(std::ostream& out) {
    out << "#include \"core/scene/built_in/surfaces.h\"\nusing namespace std::string_view_literals;\n"
           "std::span<const warren::BuiltInSurface> warren::getBuiltInSurfaces() {\n"
           "static constexpr BuiltInSurface all[]{\n";
    for (const SurfacePattern& pattern : getSurfacePatterns()) {
        out << "{\"" << pattern.name << "\", \"";
        for (const unsigned char byte : pattern.getBrightness ? renderPatternPng(pattern) : "")
            out << '\\' << std::oct << int{byte};
        out << "\"sv, " << std::showpoint << pattern.roughness << "F},\n";
    }
    out << "};\nreturn all;\n}\n";
}

} // namespace
} // namespace warren

int main(int argc, char** argv) try {
    std::ofstream out(argc == 2 ? argv[1] : "");
    warren::writeSurfacesSource(out);
    return out.flush() ? 0 : 1;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
