#pragma once

#include "core/geometry/aabb.h"

#include <string>
#include <vector>

namespace warren {

/// Input of the SVG and PNG encoders. Coordinates are in pixels from the top left, and colours are sRGB 0xRRGGBB.
struct VectorDrawing {
    struct Shape {
        enum class Kind { Rectangle, Disc, Diamond };
        Kind kind = Kind::Rectangle;
        Aabb<Vec2> bounds;
        std::uint32_t colour = 0;
    };
    struct Label {
        /// The left end of the baseline.
        Int2 position{0};
        std::string text;
    };

    Int2 size{0};
    std::uint32_t backgroundColour = 0;
    std::uint32_t textColour = 0xffffff;
    std::vector<Shape> shapes;
    std::vector<Label> labels;
};

/// In pixels, with the fonts that are installed.
int measureLabelWidth(std::string_view text);

/// Labels stay text: <text> elements in the SVG, and the Description chunk in the PNG. Both throw JobError.
std::string encodeDrawingSvg(const VectorDrawing& drawing);
std::string encodeDrawingPng(const VectorDrawing& drawing);

} // namespace warren
