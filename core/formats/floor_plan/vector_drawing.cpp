#include "core/formats/floor_plan/vector_drawing.h"

#include "core/base/diagnostic.h"
#include "core/io/image.h"

#include <cairo-svg.h>
#include <pango/pangocairo.h>
#include <pugixml.hpp>
#include <zlib.h>

#include <algorithm>
#include <cstring>
#include <format>
#include <memory>
#include <numbers>
#include <sstream>

namespace warren {
namespace {

constexpr const char* fontFamily = "sans-serif";
constexpr int fontSize = 16;

/// Takes ownership of an object of a C library.
template <class Object>
auto adoptObject(Object* object, auto destroy) {
    return std::unique_ptr<Object, decltype(destroy)>(object, destroy);
}

/// Pango and XML require valid UTF-8, and XML has no control characters.
std::string sanitizeLabel(std::string_view text) {
    std::string label(text);
    std::ranges::replace_if(label, [](unsigned char character) { return character < ' '; }, ' ');
    return adoptObject(g_utf8_make_valid(label.c_str(), -1), g_free).get();
}

auto layOutLabel(std::string_view text) {
    const auto context = adoptObject(pango_font_map_create_context(pango_cairo_font_map_get_default()), g_object_unref);
    // The locale and the desktop's subpixel settings must not change the image.
    pango_context_set_language(context.get(), pango_language_from_string("en"));
    const auto options = adoptObject(cairo_font_options_create(), cairo_font_options_destroy);
    cairo_font_options_set_antialias(options.get(), CAIRO_ANTIALIAS_GRAY);
    cairo_font_options_set_hint_style(options.get(), CAIRO_HINT_STYLE_SLIGHT);
    pango_cairo_context_set_font_options(context.get(), options.get());
    const std::string fontName = std::format("{} {}px", fontFamily, fontSize);
    const auto font = adoptObject(pango_font_description_from_string(fontName.c_str()), pango_font_description_free);
    auto layout = adoptObject(pango_layout_new(context.get()), g_object_unref);
    pango_layout_set_font_description(layout.get(), font.get());
    pango_layout_set_text(layout.get(), sanitizeLabel(text).c_str(), -1);
    return layout;
}

void setSourceColour(cairo_t* cairo, std::uint32_t colour) {
    cairo_set_source_rgb(cairo, (colour >> 16) / 255.0, (colour >> 8 & 0xFF) / 255.0, (colour & 0xFF) / 255.0);
}

/// Snaps to multiples of `gridStep`, and keeps a size of at least that, so that walls are sharp and always visible.
void addShapePath(cairo_t* cairo, const VectorDrawing::Shape& shape, float gridStep) {
    const Vec2 min = glm::round(shape.bounds.min / gridStep) * gridStep;
    const Vec2 size = glm::max(glm::round(shape.bounds.max / gridStep) * gridStep - min, gridStep);
    const Vec2 half = size / 2.0F;
    if (shape.kind == VectorDrawing::Shape::Kind::Rectangle) {
        cairo_rectangle(cairo, min.x, min.y, size.x, size.y);
    } else if (shape.kind == VectorDrawing::Shape::Kind::Disc) {
        cairo_new_sub_path(cairo);
        cairo_arc(cairo, min.x + half.x, min.y + half.y, half.x, 0, 2 * std::numbers::pi);
    } else {
        cairo_move_to(cairo, min.x + half.x, min.y);
        for (const Vec2 edge : {half, Vec2{-half.x, half.y}, -half})
            cairo_rel_line_to(cairo, edge.x, edge.y);
    }
}

/// Draws everything except the labels, and returns the context.
auto drawShapes(cairo_surface_t* surface, const VectorDrawing& drawing, float gridStep) {
    auto cairo = adoptObject(cairo_create(surface), cairo_destroy);
    setSourceColour(cairo.get(), drawing.backgroundColour);
    cairo_paint(cairo.get());
    // Each fill has a fixed cost, and a long path is slow to tessellate, so shapes of one colour are filled in batches.
    constexpr std::size_t maxBatchSize = 64;
    for (std::size_t index = 0; index < drawing.shapes.size();) {
        const VectorDrawing::Shape& shape = drawing.shapes[index++];
        addShapePath(cairo.get(), shape, gridStep);
        if (index % maxBatchSize == 0 || index == drawing.shapes.size() ||
            drawing.shapes[index].colour != shape.colour) {
            setSourceColour(cairo.get(), shape.colour);
            cairo_fill(cairo.get());
        }
    }
    if (const cairo_status_t status = cairo_status(cairo.get()))
        throw JobError(std::format("A floor plan of {} by {} pixels cannot be drawn: {}.", drawing.size.x,
                                   drawing.size.y, cairo_status_to_string(status)));
    return cairo;
}

/// Inserts UTF-8 `text` as an iTXt Description chunk after the PNG header.
std::string addPngDescription(std::string png, const std::string& text) {
    const auto encodeUint32Be = [](std::size_t word) {
        return std::string{char(word >> 24), char(word >> 16), char(word >> 8), char(word)};
    };
    constexpr std::size_t headerSize = 33;
    const std::string chunk = "iTXtDescription" + std::string(5, '\0') + text;
    const uLong checksum = crc32_z(0, reinterpret_cast<const Bytef*>(chunk.data()), chunk.size());
    png.insert(headerSize, encodeUint32Be(chunk.size() - 4) + chunk + encodeUint32Be(checksum));
    return png;
}

} // namespace

int measureLabelWidth(std::string_view text) {
    int width = 0;
    pango_layout_get_pixel_size(layOutLabel(text).get(), &width, nullptr);
    return width;
}

std::string encodeDrawingSvg(const VectorDrawing& drawing) {
    std::string shapesSvg;
    const cairo_write_func_t appendBytes = [](void* text, const unsigned char* bytes, unsigned size) {
        static_cast<std::string*>(text)->append(reinterpret_cast<const char*>(bytes), size);
        return CAIRO_STATUS_SUCCESS;
    };
    const auto surface =
        adoptObject(cairo_svg_surface_create_for_stream(appendBytes, &shapesSvg, drawing.size.x, drawing.size.y),
                    cairo_surface_destroy);
    cairo_svg_surface_set_document_unit(surface.get(), CAIRO_SVG_UNIT_PX);
    drawShapes(surface.get(), drawing, 0.25F);
    cairo_surface_finish(surface.get());

    // Cairo would write the labels as glyph outlines, which cannot be searched or selected.
    pugi::xml_document document;
    document.load_buffer_inplace(shapesSvg.data(), shapesSvg.size());
    // This id counts the surfaces of the process, so it differs between exports.
    document.child("svg").child("g").remove_attribute("id");
    pugi::xml_node group = document.child("svg").append_child("g");
    group.append_attribute("font-family") = fontFamily;
    group.append_attribute("font-size") = fontSize;
    group.append_attribute("fill") = std::format("#{:06x}", drawing.textColour).c_str();
    for (const auto& [position, text] : drawing.labels) {
        pugi::xml_node element = group.append_child("text");
        element.append_attribute("x") = position.x;
        element.append_attribute("y") = position.y;
        element.text() = sanitizeLabel(text).c_str();
    }
    std::ostringstream svg;
    document.save(svg, "");
    return std::move(svg).str();
}

std::string encodeDrawingPng(const VectorDrawing& drawing) {
    const auto [width, height] = std::pair(drawing.size.x, drawing.size.y);
    const std::size_t pixelCount = static_cast<std::size_t>(width) * height;
    Image image{drawing.size, 3, std::vector<std::uint8_t>(4 * pixelCount)};
    std::uint8_t* const pixels = image.bytes.data();
    const auto surface =
        adoptObject(cairo_image_surface_create_for_data(pixels, CAIRO_FORMAT_RGB24, width, height, 4 * width),
                    cairo_surface_destroy);
    const auto cairo = drawShapes(surface.get(), drawing, 1);
    setSourceColour(cairo.get(), drawing.textColour);
    std::string description;
    for (const auto& [position, text] : drawing.labels) {
        cairo_move_to(cairo.get(), position.x, position.y);
        pango_cairo_show_layout_line(cairo.get(), pango_layout_get_line_readonly(layOutLabel(text).get(), 0));
        description += text + '\n';
    }
    cairo_surface_finish(surface.get());
    // Pack Cairo's native-endian 32-bit pixels into RGB triples, in place.
    for (std::size_t index = 0; index < pixelCount; ++index) {
        std::uint32_t colour = 0;
        std::memcpy(&colour, pixels + 4 * index, sizeof colour);
        for (const int channel : {0, 1, 2})
            pixels[3 * index + channel] = colour >> (16 - 8 * channel);
    }
    std::ranges::replace(description, '\0', ' ');
    return addPngDescription(encodePng(image), description);
}

} // namespace warren
