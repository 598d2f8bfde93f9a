#pragma once

#include "editor/workspaces/room/room_tool_context.h"

#include <span>

namespace warren {

/// Interface of a left-button room editing tool. Tools own no widgets.
class RoomTool {
public:
    explicit RoomTool(RoomToolContext& toolContext) : context(toolContext) {}
    virtual ~RoomTool() = default;

    virtual void handlePress(const PointerEvent& pointer) = 0;
    /// Called only between a press and its release.
    virtual void handleDrag(const PointerEvent& /*pointer*/) {}
    virtual void handleRelease(const PointerEvent& /*pointer*/) { commitGesture(); }
    /// Aborts a drag in progress, and reverts its changes.
    virtual void cancelDrag() { gesture.reset(); }
    /// Previews a press, or shows the current drag. `pointer` is unset while the mouse is outside the view.
    virtual void drawOverlay(Overlay& overlay, const std::optional<PointerEvent>& pointer) const = 0;
    /// Whether the tool edits the active floor, which must then be visible.
    virtual bool needsCutaway() const { return false; }
    bool wasInterrupted() const { return gesture && !gesture->isActive(); }

protected:
    /// Replaces the changes of the current gesture with `change` to the room.
    void replaceRoomEdit(const std::function<void(Room&)>& change) {
        gesture->replaceEdit(context.makeRoomEdit(change));
    }
    void commitGesture() {
        if (gesture)
            gesture->commit();
        gesture.reset();
    }

    RoomToolContext& context;
    std::optional<EditGesture> gesture;
};

using RoomToolPtr = std::unique_ptr<RoomTool>;

namespace toolColours {
inline const Vec4 add = makeRgbColour(0x62e39a);
inline const Vec4 remove = makeRgbColour(0xff6b64);
inline const Vec4 highlight = makeRgbColour(0xffb347);
} // namespace toolColours

RoomToolPtr makeSelectTool(RoomToolContext& context);

enum class PaintShape : std::uint8_t { Brush, Rectangle, Fill };
/// Shift toggles between painting and erasing.
RoomToolPtr makePaintTool(RoomToolContext& context, PaintShape shape, bool isEraser = false);
RoomToolPtr makePushPullTool(RoomToolContext& context);

RoomToolPtr makeSocketTool(RoomToolContext& context);
/// Places props if `placesProps`, or else spawn points.
RoomToolPtr makePlacementTool(RoomToolContext& context, bool placesProps);
RoomToolPtr makeStructureTool(RoomToolContext& context, StructureKind kind);

/// Returns `socket` moved to the wall under `pointer`, or nullopt if it does not fit there.
std::optional<Socket> fitSocketAtPointer(const RoomToolContext& context, const PointerEvent& pointer, Socket socket);

// Placement of props and spawn points, shared by the tools and by drops from the library.
void placeProp(const RoomToolContext& context, const PointerEvent& pointer, const std::string& piece);
void placeSpawnPoint(const RoomToolContext& context, const PointerEvent& pointer, const std::string& table);
/// Draws a marker where placeProp() or placeSpawnPoint() would place the item.
void drawPlacementPreview(Overlay& overlay, const RoomToolContext& context, const PointerEvent& pointer,
                          const std::string& name, bool allowWalls);

struct RoomToolInfo {
    QString id;
    QString name;
    QString shortcut;
    QString hint;
    std::function<RoomToolPtr(RoomToolContext&)> makeTool;
    bool startsGroup = false;
};

/// In toolbar order. The first is the select tool.
std::span<const RoomToolInfo> getRoomTools();

} // namespace warren
