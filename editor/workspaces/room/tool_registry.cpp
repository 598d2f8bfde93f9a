#include "editor/widgets/string_conversion.h"
#include "editor/workspaces/room/room_tool.h"

namespace warren {

std::span<const RoomToolInfo> getRoomTools() {
    const auto bindShape = [](PaintShape shape) { return std::bind_back(makePaintTool, shape, false); };
    const auto bindKind = [](StructureKind kind) { return std::bind_back(makeStructureTool, kind); };
    static const std::vector<RoomToolInfo> tools{
        {"select", Tr::tr("Select and move"), "V", Tr::tr("Click or drag a box to select; Shift adds. Drag to move."),
         makeSelectTool, true},
        {"brush", Tr::tr("Brush"), "B", Tr::tr("Drag to paint cells on this floor. Shift erases."),
         bindShape(PaintShape::Brush), true},
        {"rectangle", Tr::tr("Rectangle"), "R", Tr::tr("Drag out a rectangle of cells. Shift erases."),
         bindShape(PaintShape::Rectangle)},
        {"fill", Tr::tr("Fill"), "G", Tr::tr("Click a gap to fill it. Shift erases a whole patch."),
         bindShape(PaintShape::Fill)},
        {"eraser", Tr::tr("Eraser"), "X", Tr::tr("Drag to erase cells on this floor."),
         std::bind_back(makePaintTool, PaintShape::Brush, true)},
        {"push", Tr::tr("Push and pull"), "U", Tr::tr("Drag a wall or floor. Shift takes the ceiling, Ctrl one cell."),
         makePushPullTool},
        {"socket", Tr::tr("Socket"), "O", Tr::tr("Click a wall for a socket; drag to widen it. Shift: the ceiling."),
         makeSocketTool, true},
        {"spawn", Tr::tr("Spawn point"), "N", Tr::tr("Click the floor for a spawn point."),
         std::bind_back(makePlacementTool, false)},
        {"prop", Tr::tr("Prop or light"), "P", Tr::tr("Click a floor or a wall to place the chosen piece."),
         std::bind_back(makePlacementTool, true)},
        {"wall", Tr::tr("Inner wall"), "I", Tr::tr("Drag along the floor for an inner wall."),
         bindKind(StructureKind::Wall), true},
        {"pillar", Tr::tr("Pillar"), "J", Tr::tr("Click the floor for a pillar."), bindKind(StructureKind::Pillar)},
        {"platform", Tr::tr("Platform"), "K", Tr::tr("Drag out a platform. On an upper floor it is a walkway."),
         bindKind(StructureKind::Platform)},
        {"stairs", Tr::tr("Stairs"), "L", Tr::tr("Drag from the foot of the stairs to their head."),
         bindKind(StructureKind::Stairs)},
        {"ramp", Tr::tr("Ramp"), "M", Tr::tr("Drag from the foot of the ramp to its head."),
         bindKind(StructureKind::Ramp)},
    };
    return tools;
}

} // namespace warren
