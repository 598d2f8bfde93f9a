#pragma once

#include "core/geometry/colour.h"

#include <string>
#include <string_view>
#include <vector>

// Names and colours of the built-in assets, for lists and legends.
namespace warren {

struct Project;
struct Theme;

struct MaterialPreset {
    std::string_view material;
    std::string_view colour;
};

struct ThemeStyle {
    std::string_view name;
    MaterialPreset floor;
    MaterialPreset wall;
    MaterialPreset ceiling;
    MaterialPreset trim;
    MaterialPreset accent;
};

/// Returns the style that supplies a theme's default materials. A `themeIndex` of -1 selects "plain".
const ThemeStyle& getThemeStyle(const Project& project, int themeIndex);
/// Returns a default-constructed theme if `themeIndex` is out of range.
const Theme& getThemeOrDefault(const Project& project, int themeIndex);

std::vector<std::string> getBuiltInStyleNames();
std::vector<std::string> getBuiltInMaterialNames();
/// Props and markers that require no file.
std::vector<std::string> getBuiltInPieceNames();

Vec3 getSocketTypeColour(const Project& project, std::string_view type);
/// Colour of a key and its locks. `keyIndex` indexes the level's key names.
Vec3 getKeyColour(int keyIndex);
/// The theme's wall colour. A `themeIndex` of -1 selects the default style.
Vec3 getThemeColour(const Project& project, int themeIndex);

} // namespace warren
