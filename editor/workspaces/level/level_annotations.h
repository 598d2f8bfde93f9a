#pragma once

#include "core/runtime/generator.h"
#include "core/scene/scene_index.h"
#include "editor/viewport/hud_images.h"

namespace warren {

namespace levelColours {
inline const Vec4 selected = makeRgbColour(0x5aa9f5);
inline const Vec4 pinned = makeRgbColour(0xc79bff);
inline const Vec4 failure = makeRgbColour(0xffb3ad);
} // namespace levelColours

enum class RoomColourMode : std::uint8_t { Natural, MainPath, Depth, Floors };

struct AnnotationOptions {
    RoomColourMode colourMode = RoomColourMode::Natural;
    /// Start, goal, locks, keys, one-way doors and loops.
    bool showFlowMarkers = true;
    bool showSockets = false;
    bool showSpawns = false;
};

/// Room tints, overlay markers and their legend.
struct LevelAnnotations {
    std::vector<Vec4> roomTints;
    Overlay overlay;
    std::vector<LegendEntry> legend;
};

/// Rooms that `filter` clips get no markers.
LevelAnnotations annotateLevel(const Level& level, const AnnotationOptions& options, const SceneFilter& filter);
/// Draws the edges of the rooms' boxes and of the door openings.
void drawRoomOutlines(Overlay& overlay, const Level& level, const SceneFilter& filter);
void drawFailureBounds(Overlay& overlay, const Level& level, const std::optional<LayoutFailure>& failure);

/// The heights in cells at which any room has a floor or a door, in ascending order.
std::vector<int> findFloorHeights(const Level& level);

} // namespace warren
