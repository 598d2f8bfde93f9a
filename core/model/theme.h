#pragma once

#include "core/base/value_types.h"
#include "core/geometry/geometry.h"

#include <string>
#include <vector>

// Field documentation, units and ranges are in theme_descriptor.cpp.
namespace warren {

/// A mesh in a linked file. Props, themes and socket types reference it by `id`.
struct Piece : Record {
    std::string id;
    std::string file;
    std::string node;
    std::string texture;
    double scale = 1;
    Real3 offset{0};
    Real3 rotation{0};
    bool operator==(const Piece&) const = default;
};

/// An empty field falls back to the theme's built-in preset.
struct ThemeSurface : Record {
    std::string material;
    std::string colour;
    std::string texture;
    std::string piece;
    bool operator==(const ThemeSurface&) const = default;
};

struct Theme : Record {
    std::string id;
    std::string preset;
    PerDifficulty<double> weight = 1.0;
    ThemeSurface floor;
    ThemeSurface wall;
    ThemeSurface ceiling;
    bool operator==(const Theme&) const = default;
};

struct SocketVariant : Record {
    std::string piece;
    PerDifficulty<double> weight = 1.0;
    std::string asset;
    bool operator==(const SocketVariant&) const = default;
};

/// Appearance of the sockets of one type. A socket may use a type that has no entry.
struct SocketType : Record {
    std::string id;
    std::string colour;
    std::vector<SocketVariant> doors;
    std::vector<SocketVariant> caps;
    bool operator==(const SocketType&) const = default;
};

/// Collision capsule and movement limits of the player. Every room must be traversable with them.
struct PlayerCapsule : Record {
    double height = 1.8;
    double radius = 0.35;
    double maxStepHeight = 0.45;
    double maxSlope = 50;
    bool operator==(const PlayerCapsule&) const = default;
};

} // namespace warren
