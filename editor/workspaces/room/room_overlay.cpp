
#include "core/scene/style_catalogue.h"
#include "editor/workspaces/room/room_tool.h"

namespace warren {
namespace {

void drawGrid(Overlay& overlay, const RoomToolContext& context) {
    constexpr int margin = 6;
    const int normalAxis = context.camera.getDepthAxis();
    const Box bounds = context.getRoom().getBounds();
    Box area{bounds.position - margin, bounds.size + 2 * margin};
    area.position[normalAxis] = normalAxis == 1 ? context.floorY : bounds.getEnd()[normalAxis] + 1;
    area.size[normalAxis] = 0;
    for (const int axis : {(normalAxis + 1) % 3, (normalAxis + 2) % 3})
        for (int step = 0; step <= area.size[axis]; step += 1 + area.size[axis] / 200) {
            Box line = area;
            line.position[axis] += step;
            line.size[axis] = 0;
            const Aabb3f lineBounds = context.toMetres(line);
            overlay.depthTested.addLine(lineBounds.min, lineBounds.max,
                                        Vec4(0.75F, 0.82F, 0.95F, line.position[axis] == 0 ? 0.36F : 0.16F), 1);
        }
}

void drawSocket(Overlay& overlay, const RoomToolContext& context, int index) {
    const Socket& socket = context.getRoom().sockets[index];
    const Vec4 colour = toOverlayColour(getSocketTypeColour(context.document.getProject(), socket.type));
    const Aabb3f opening = context.toMetres(socket.getOpening());
    overlay.depthTested.addBoxFaces(opening, replaceAlpha(colour, 0.25F));
    overlay.onTop.addBoxEdges(opening, colour, socket.required ? 3.5F : 1.5F);
    if (socket.maxSlide > 0)
        overlay.onTop.addBoxEdges(getSweptOpeningBounds(socket, context.getCellSize()), replaceAlpha(colour, 0.5F), 1);
    const Vec3 innerPoint{opening.getCentre().x, opening.min.y + 0.1F, opening.getCentre().z};
    const Vec3 outerPoint = innerPoint + Vec3(getNormal(socket.face));
    const bool isInward = socket.direction == SocketDirection::In;
    overlay.onTop.addArrow(isInward ? outerPoint : innerPoint, isInward ? innerPoint : outerPoint, colour, 2);
}

} // namespace

Overlay buildRoomOverlay(const RoomToolContext& context) {
    Overlay overlay;
    const Room& room = context.getRoom();
    drawGrid(overlay, context);
    // An imported mesh or map hides the cells that the generator uses, so they are outlined.
    if (room.mesh || room.map)
        for (const Box& box : room.boxes)
            overlay.onTop.addBoxEdges(context.toMetres(box), makeRgbColour(0x6be4f2, 0.6F), 1);
    for (int index = 0; index < std::ssize(room.sockets); ++index)
        if (!room.sockets[index].hidden &&
            (!context.cutaway || room.sockets[index].position.y < context.floorY + context.floorHeight))
            drawSocket(overlay, context, index);
    for (const auto& [item, box] : context.getBoundsByItem(context.getSelectedItems()))
        if (!box.isEmpty())
            overlay.onTop.addBoxEdges(
                box.getExpanded(0.03F),
                getItemFlags(room, item).locked ? makeRgbColour(0x969eac) : toolColours::highlight, 2);
    return overlay;
}

} // namespace warren
