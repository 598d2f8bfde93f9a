#include "editor/widgets/string_conversion.h"
#include "editor/workspaces/room/room_tool.h"

namespace warren {
namespace {

/// Minimum width and height of a new door, in metres.
constexpr Real2 defaultDoorSize{1.5, 2.2};

class SocketTool : public RoomTool {
public:
    using RoomTool::RoomTool;

    void handlePress(const PointerEvent& pointer) override {
        initialSocket_ = pendingSocket_ = proposeSocket(pointer);
        if (const auto item = context.pickItem(pointer); !initialSocket_ && item && item->kind == ItemKind::Socket)
            context.selectItems({*item});
    }

    void handleDrag(const PointerEvent& pointer) override {
        if (!initialSocket_)
            return;
        const Face face = initialSocket_->face;
        const auto point = pointer.getRay().intersectPlane(context.toMetres(initialSocket_->getOpening()).getCentre(),
                                                           getNormal(face));
        if (!point)
            return;
        Int3 cell = glm::floor(glm::clamp(Real3(*point) / context.getCellSize(), -1e4, 1e4));
        cell[getAxis(face)] = initialSocket_->position[getAxis(face)];
        const Box cells = initialSocket_->getCells().getUnion({cell});
        Socket resized = *initialSocket_;
        resized.position = cells.position;
        resized.size = {cells.size[getWidthAxis(face)], cells.size[getHeightAxis(face)]};
        if (canPlaceSocket(context.getRoom(), resized))
            pendingSocket_ = resized;
    }

    void handleRelease(const PointerEvent& /*pointer*/) override {
        initialSocket_.reset();
        if (const auto socket = std::exchange(pendingSocket_, std::nullopt))
            context.addItems(Tr::tr("Add socket"), {.sockets = {*socket}});
    }

    void cancelDrag() override { initialSocket_ = pendingSocket_ = std::nullopt; }

    void drawOverlay(Overlay& overlay, const std::optional<PointerEvent>& pointer) const override {
        if (const auto socket = pendingSocket_ ? pendingSocket_ : pointer ? proposeSocket(*pointer) : std::nullopt)
            overlay.onTop.addBox(context.toMetres(socket->getOpening()), toolColours::add);
    }

private:
    /// Matches the project's existing sockets of the same type, so that the new socket can connect to them.
    Int2 getDefaultSize(bool isOnWall) const {
        for (const auto& room : context.document.getProject().rooms)
            for (const Socket& socket : room->sockets)
                if (socket.type == context.socketType && (getAxis(socket.face) != 1) == isOnWall)
                    return socket.size;
        return glm::ceil(isOnWall ? defaultDoorSize / Real2(context.getCellSize())
                                  : defaultDoorSize.x / Real2(context.getCellSize().x, context.getCellSize().z));
    }

    std::optional<Socket> proposeSocket(const PointerEvent& pointer) const {
        const auto face = context.pickFace(pointer);
        if (!face)
            return std::nullopt;
        Socket socket;
        socket.type = context.socketType;
        socket.size = getDefaultSize(getAxis(face->face) != 1 && !pointer.shift);
        if (auto fitted = fitSocketAtPointer(context, pointer, socket))
            return fitted;
        socket.size = Int2(1);
        return fitSocketAtPointer(context, pointer, socket);
    }

    std::optional<Socket> initialSocket_;
    std::optional<Socket> pendingSocket_;
};

} // namespace

std::optional<Socket> fitSocketAtPointer(const RoomToolContext& context, const PointerEvent& pointer, Socket socket) {
    const auto face = context.pickFaceOrCeiling(pointer);
    if (!face)
        return std::nullopt;
    const Room& room = context.getRoom();
    Int3 cell = face->cell;
    socket.face = face->face;
    const Int3 up{0, 1, 0};
    // Lowers a door to the floor below the click: the room's bottom, or a multiple of the floor height.
    if (getAxis(socket.face) != 1)
        while ((cell.y - context.floorY) % context.floorHeight != 0 && room.containsCell(cell - up))
            cell -= up;
    const int widthAxis = getWidthAxis(socket.face);
    const int width = socket.size.x + socket.maxSlide;
    for (int attempt = 0; attempt < width; ++attempt) {
        socket.position = cell;
        socket.position[widthAxis] -= ((width - 1) / 2 + attempt) % width;
        if (canPlaceSocket(room, socket))
            return socket;
    }
    return std::nullopt;
}

RoomToolPtr makeSocketTool(RoomToolContext& context) {
    return std::make_unique<SocketTool>(context);
}

} // namespace warren
