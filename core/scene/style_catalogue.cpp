#include "core/scene/style_catalogue.h"

#include "core/base/random.h"
#include "core/model/project.h"
#include "core/model/theme.h"

#include <algorithm>
#include <ranges>

namespace warren {
namespace {

// clang-format off
constexpr std::array builtInStyles{
    ThemeStyle{"plain",       {"tiles", "#8d949e"},    {"panels", "#c4c9d1"},   {"tiles", "#b4b9c1"},    {"paint", "#3c424c"}, {"paint", "#5b8fd6"}},
    ThemeStyle{"bunker",      {"concrete", "#8b8d8a"}, {"concrete", "#b9b7ae"}, {"concrete", "#9c9b95"}, {"paint", "#3b3d3e"}, {"paint", "#e07a2c"}},
    ThemeStyle{"laboratory",  {"tiles", "#d5dde2"},    {"panels", "#f1f4f6"},   {"tiles", "#e6eaee"},    {"paint", "#44566a"}, {"glow", "#3aa0f0"}},
    ThemeStyle{"industrial",  {"plate", "#7e8288"},    {"ribs", "#d0a23a"},     {"ribs", "#74777c"},     {"paint", "#2c2d30"}, {"stripes", "#f5c518"}},
    ThemeStyle{"reactor",     {"hexagons", "#47565a"}, {"panels", "#3f6f70"},   {"grating", "#465254"},  {"paint", "#1b2426"}, {"glow", "#5cf58a"}},
    ThemeStyle{"medical",     {"chequer", "#cfe9e0"},  {"tiles", "#8fd6c2"},    {"tiles", "#e8f2ee"},    {"paint", "#2f6158"}, {"paint", "#f4f6f5"}},
    ThemeStyle{"quarters",    {"planks", "#b5824f"},   {"panels", "#e6d3ac"},   {"panels", "#d8cdb6"},   {"paint", "#54392a"}, {"paint", "#a8452f"}},
    ThemeStyle{"cryogenic",   {"hexagons", "#a9cdea"}, {"ribs", "#5f98dc"},     {"panels", "#b6d2ec"},   {"paint", "#22385e"}, {"glow", "#c8f6ff"}},
    ThemeStyle{"security",    {"grating", "#66686f"},  {"panels", "#a04a46"},   {"panels", "#55565c"},   {"paint", "#222226"}, {"glow", "#ff9a6a"}},
    ThemeStyle{"hydroponics", {"tiles", "#7d9468"},    {"hexagons", "#9fca62"}, {"grating", "#c8d4b8"},  {"paint", "#2e4428"}, {"glow", "#f07ae0"}},
    ThemeStyle{"command",     {"panels", "#555274"},   {"hexagons", "#7c68c0"}, {"tiles", "#4c4a66"},    {"paint", "#211f35"}, {"glow", "#ffc857"}},
    ThemeStyle{"mine",        {"earth", "#94765a"},    {"rock", "#8a7462"},     {"rock", "#6e5d50"},     {"planks", "#5a4028"}, {"planks", "#a87c48"}},
    ThemeStyle{"dungeon",     {"rock", "#868a90"},     {"blocks", "#9a9ca4"},   {"blocks", "#74767c"},   {"blocks", "#4a4c54"}, {"blocks", "#6c6e78"}},
    ThemeStyle{"cellar",      {"blocks", "#8c8478"},   {"bricks", "#b9664a"},   {"planks", "#7a5a3c"},   {"paint", "#463630"}, {"bricks", "#d8c4a4"}},
    ThemeStyle{"sewer",       {"tiles", "#4f8f8a"},    {"bricks", "#b4b89a"},   {"bricks", "#6a7c68"},   {"paint", "#2c3a30"}, {"paint", "#4f7a4a"}},
    ThemeStyle{"grotto",      {"earth", "#b9a887"},    {"rock", "#7f95a8"},     {"rock", "#66788a"},     {"rock", "#6c8094"},  {"rock", "#7f95a8"}},
};
// clang-format on

} // namespace

std::vector<std::string> getBuiltInStyleNames() {
    return builtInStyles | std::views::transform(&ThemeStyle::name) | std::ranges::to<std::vector<std::string>>();
}

const Theme& getThemeOrDefault(const Project& project, int themeIndex) {
    static const Theme defaultTheme;
    return themeIndex >= 0 && themeIndex < std::ssize(project.themes) ? *project.themes[themeIndex] : defaultTheme;
}

const ThemeStyle& getThemeStyle(const Project& project, int themeIndex) {
    if (themeIndex < 0 || themeIndex >= std::ssize(project.themes))
        return builtInStyles.front();
    const Theme& theme = *project.themes[themeIndex];
    auto match = std::ranges::find(builtInStyles, theme.preset.empty() ? theme.id : theme.preset, &ThemeStyle::name);
    return match != builtInStyles.end() ? *match : builtInStyles[1 + themeIndex % (builtInStyles.size() - 1)];
}

Vec3 getSocketTypeColour(const Project& project, std::string_view type) {
    constexpr std::array colours{"#f5a63c", "#b47cf5", "#58d68d", "#f06fae",
                                 "#e8dc52", "#5c8cf5", "#f0705a", "#4fd8c8"};
    const int typeIndex = findIndexById(project.socketTypes, type);
    const Vec3 defaultColour = parseHexColour(
        type == "door" ? "#4cc2f0" : colours[(typeIndex >= 0 ? typeIndex : hashStreamName(type)) % colours.size()]);
    return typeIndex < 0 ? defaultColour : parseHexColour(project.socketTypes[typeIndex]->colour, defaultColour);
}

Vec3 getKeyColour(int keyIndex) {
    constexpr std::array colours{"#f2493f", "#3f8cf2", "#f2cf3f", "#45cf6a",
                                 "#c061f0", "#f58a2e", "#45d8d8", "#f07ab8"};
    return parseHexColour(colours[static_cast<std::size_t>(keyIndex) % colours.size()]);
}

Vec3 getThemeColour(const Project& project, int themeIndex) {
    const Vec3 presetColour = parseHexColour(getThemeStyle(project, themeIndex).wall.colour);
    return parseHexColour(getThemeOrDefault(project, themeIndex).wall.colour, presetColour);
}

} // namespace warren
