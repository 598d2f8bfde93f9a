#include "editor/widgets/string_conversion.h"
#include "editor/workspaces/room/room_tool.h"

namespace warren {
namespace {

class StructureTool : public RoomTool {
public:
    StructureTool(RoomToolContext& toolContext, StructureKind kind) : RoomTool(toolContext), kind_(kind) {}

    bool needsCutaway() const override { return true; }
    void handlePress(const PointerEvent& pointer) override { startPoint_ = pickPointInRoom(pointer); }
    void cancelDrag() override { startPoint_.reset(); }

    void handleRelease(const PointerEvent& pointer) override {
        const auto structure = startPoint_ ? proposeStructure(pointer) : std::nullopt;
        cancelDrag();
        if (structure)
            context.addItems(Tr::tr("Add structure"), {.structures = {*structure}});
    }

    void drawOverlay(Overlay& overlay, const std::optional<PointerEvent>& pointer) const override {
        const auto structure = pointer ? proposeStructure(*pointer) : std::nullopt;
        if (!structure)
            return;
        const Aabb3f bounds = Aabb3f::fromCorners(structure->position * context.getCellSize(),
                                                  (structure->position + structure->size) * context.getCellSize());
        overlay.onTop.addBox(bounds, toolColours::add);
        const Vec3 rise = (Vec3(getNormal(structure->riseDirection)) + Vec3(0, 1, 0)) * bounds.getSize() * 0.4F;
        if (isSloped())
            overlay.onTop.addArrow(bounds.getCentre() - rise, bounds.getCentre() + rise, toolColours::add);
    }

private:
    bool isSloped() const { return kind_ == StructureKind::Stairs || kind_ == StructureKind::Ramp; }

    std::optional<Real3> pickPointInRoom(const PointerEvent& pointer) const {
        const auto point = context.pickPlanePoint(pointer);
        return point && context.getRoom().containsCell(glm::floor(*point)) ? point : std::nullopt;
    }

    std::optional<Structure> proposeStructure(const PointerEvent& pointer) const {
        const auto from = startPoint_ ? startPoint_ : pickPointInRoom(pointer);
        const auto endPoint = context.pickPlanePoint(pointer);
        if (!from || !endPoint)
            return std::nullopt;
        const Box bounds = context.getRoom().getBounds();
        const Real3 to = glm::clamp(*endPoint, Real3(bounds.position), Real3(bounds.getEnd()) - 0.001);
        const Real3 delta = (to - *from) * context.getCellSize();
        const int lengthAxis = std::abs(delta.x) > std::abs(delta.z) ? 0 : 2;
        const int widthAxis = 2 - lengthAxis;

        Structure structure;
        structure.kind = kind_;
        // Snaps to cells, or to the finer grid with Ctrl.
        const double step = pointer.control ? context.gridStep : 1;
        structure.position = glm::floor(glm::min(*from, to) / step) * step;
        structure.size = (glm::floor(glm::max(*from, to) / step) + 1.0) * step - structure.position;
        structure.position.y = std::floor(from->y);
        structure.size.y = context.floorHeight;
        if (isSloped()) {
            structure.riseDirection = makeFace(lengthAxis, delta[lengthAxis] >= 0);
        } else if (kind_ == StructureKind::Platform) {
            // On an upper floor the platform's top is level with that floor; on the bottom floor it is raised.
            structure.size.y = snapToStep(0.3 / context.getCellSize().y, 0);
            if (context.getRoom().containsCell(glm::floor(*from - Real3(0, 1, 0))))
                structure.position.y = snapToStep(structure.position.y - structure.size.y, 0);
        } else {
            for (const int axis : {widthAxis, lengthAxis})
                if (axis == widthAxis || kind_ == StructureKind::Pillar) {
                    structure.size[axis] =
                        snapToStep((kind_ == StructureKind::Pillar ? 0.6 : 0.3) / context.getCellSize()[axis], 0);
                    structure.position[axis] = snapToStep(
                        snapToStep((*from)[axis], context.getSnapStep(pointer)) - structure.size[axis] / 2, 0);
                }
        }
        return structure;
    }

    StructureKind kind_;
    std::optional<Real3> startPoint_;
};

} // namespace

RoomToolPtr makeStructureTool(RoomToolContext& context, StructureKind kind) {
    return std::make_unique<StructureTool>(context, kind);
}

} // namespace warren
