#include "core/base/diagnostic.h"
#include "core/editing/cell_edits.h"
#include "editor/widgets/string_conversion.h"
#include "editor/workspaces/room/room_tool.h"

namespace warren {
namespace {

void applyBoxes(Room& room, const Room& previous, const std::vector<Box>& boxes, bool erase) {
    for (const Box& box : boxes)
        (erase ? removeCells : addCells)(room, box);
    refitSockets(room, previous);
}

class PaintTool : public RoomTool {
public:
    PaintTool(RoomToolContext& toolContext, PaintShape shape, bool isEraser)
        : RoomTool(toolContext), shape_(shape), isEraser_(isEraser) {}

    bool needsCutaway() const override { return true; }

    void handlePress(const PointerEvent& pointer) override {
        const auto cell = pickCell(pointer);
        if (!cell)
            return;
        isErasing_ = isEraser_ != pointer.shift;
        firstCell_ = lastCell_ = *cell;
        initialRoom_ = context.getRoom();
        gesture.emplace(context.document, isErasing_ ? Tr::tr("Erase cells") : Tr::tr("Paint cells"));
        if (shape_ != PaintShape::Fill)
            return paintTo(pointer, *cell);
        gesture->replaceEdit(context.makeRoomEdit([&](Room& room) {
            std::vector<Box> region = findConnectedCells(room, *cell);
            if (region.empty())
                throw InputError(Tr::tr("Fill works within the room's bounds. Paint an outline first.").toStdString());
            for (Box& box : region)
                box.size.y = context.floorHeight;
            applyBoxes(room, initialRoom_, region, isErasing_);
        }));
    }

    void handleDrag(const PointerEvent& pointer) override {
        if (const auto cell = pickCell(pointer); gesture && cell && *cell != lastCell_ && shape_ != PaintShape::Fill)
            paintTo(pointer, *cell);
    }

    void drawOverlay(Overlay& overlay, const std::optional<PointerEvent>& pointer) const override {
        const auto cell = pointer ? pickCell(*pointer) : std::nullopt;
        if (!cell)
            return;
        const bool isRectangleDrag = gesture && shape_ == PaintShape::Rectangle;
        Box box = getBrushBox(*pointer, *cell).getUnion(getBrushBox(*pointer, isRectangleDrag ? firstCell_ : *cell));
        const Vec4 colour =
            (gesture ? isErasing_ : isEraser_ != pointer->shift) ? toolColours::remove : toolColours::add;
        overlay.onTop.addBoxEdges(context.toMetres(box), replaceAlpha(colour, 0.45F));
        if (isRectangleDrag)
            overlay.labels.push_back({context.toMetres(box).getCentre(),
                                      std::format("{} × {} × {}", box.size.x, box.size.y, box.size.z), colour});
        box.size.y = pointer->camera.isFrontOrSide() ? box.size.y : 0;
        overlay.onTop.addBox(context.toMetres(box), colour);
    }

private:
    std::optional<Int3> pickCell(const PointerEvent& pointer) const {
        const auto point = context.pickPlanePoint(pointer);
        return point ? std::optional<Int3>(glm::floor(*point)) : std::nullopt;
    }

    /// The cells painted for `cell`: one floor's height or, in the front and side views, the room's full depth.
    Box getBrushBox(const PointerEvent& pointer, Int3 cell) const {
        if (!pointer.camera.isFrontOrSide())
            return {cell, {1, context.floorHeight, 1}};
        const int axis = pointer.camera.getDepthAxis();
        const Box bounds = (gesture ? initialRoom_ : context.getRoom()).getBounds();
        Box box{cell};
        box.position[axis] = bounds.position[axis];
        box.size[axis] = std::max(1, bounds.size[axis]);
        return box;
    }

    void paintTo(const PointerEvent& pointer, Int3 cell) {
        std::vector<Box> boxes{getBrushBox(pointer, lastCell_)};
        // Steps along one axis at a time, so that a fast stroke leaves face-connected cells.
        const Real3 totalDelta = glm::max(glm::abs(Real3(cell - lastCell_)), 1.0);
        while (lastCell_ != cell) {
            const Real3 remaining = glm::abs(Real3(cell - lastCell_)) / totalDelta;
            const int axis = std::ranges::max({0, 1, 2}, {}, [&](int index) { return remaining[index]; });
            lastCell_[axis] += cell[axis] > lastCell_[axis] ? 1 : -1;
            boxes.push_back(getBrushBox(pointer, lastCell_));
        }
        const ProjectEdit change =
            context.makeRoomEdit([&](Room& room) { applyBoxes(room, initialRoom_, boxes, isErasing_); });
        if (shape_ == PaintShape::Rectangle) {
            boxes = {getBrushBox(pointer, firstCell_).getUnion(getBrushBox(pointer, cell))};
            gesture->replaceEdit(change);
        } else {
            gesture->appendEdit(change);
        }
    }

    PaintShape shape_;
    bool isEraser_;
    bool isErasing_ = false;
    Int3 firstCell_{0};
    Int3 lastCell_{0};
    Room initialRoom_;
};

class PushPullTool : public RoomTool {
public:
    using RoomTool::RoomTool;

    void handlePress(const PointerEvent& pointer) override {
        const auto face = context.pickFaceOrCeiling(pointer);
        if (!face)
            return;
        draggedFace_ = *face;
        cells_ = findFaceCells(*face, pointer);
        offset_ = 0;
        initialRoom_ = context.getRoom();
        gesture.emplace(context.document, Tr::tr("Move face"));
    }

    void handleDrag(const PointerEvent& pointer) override {
        const auto [cell, face, point] = draggedFace_;
        const auto distance = pointer.getRay().findClosestLineParameter(point, getNormal(face));
        const int axis = getAxis(face);
        if (!gesture || !distance)
            return;
        // The inset is limited so that at least one cell remains.
        const Box bounds = initialRoom_.getBounds();
        const int maxInset = (isPositive(face) ? cell - bounds.position : bounds.getEnd() - 1 - cell)[axis];
        offset_ =
            static_cast<int>(std::clamp<double>(std::round(*distance / context.getCellSize()[axis]), -maxInset, 256));
        std::vector<Box> sweptBoxes;
        for (const Box& box : cells_)
            if (offset_ != 0)
                sweptBoxes.push_back(getFaceBox(box, face, 0).getUnion(getFaceBox(box, face, offset_)));
        replaceRoomEdit([&](Room& room) { applyBoxes(room, initialRoom_, sweptBoxes, offset_ < 0); });
    }

    void drawOverlay(Overlay& overlay, const std::optional<PointerEvent>& pointer) const override {
        const auto face = gesture ? draggedFace_ : pointer ? context.pickFaceOrCeiling(*pointer) : std::nullopt;
        if (!face)
            return;
        const int offset = gesture ? offset_ : 0;
        for (const Box& box : gesture ? cells_ : findFaceCells(*face, *pointer))
            overlay.onTop.addBox(context.toMetres(getFaceBox(box, face->face, offset)), toolColours::highlight);
        const Vec3 position = face->point + Vec3(Real3(getNormal(face->face) * offset) * context.getCellSize());
        overlay.onTop.addArrow(position, position + Vec3(getNormal(face->face)) * 1.2F, toolColours::highlight, 2.5F);
        if (gesture)
            overlay.labels.push_back({position, std::format("{:+}", offset), toolColours::highlight});
    }

private:
    static Box getFaceBox(Box box, Face face, int offset) {
        box.position[getAxis(face)] += isPositive(face) ? 1 + offset : -offset;
        box.size[getAxis(face)] = 0;
        return box;
    }

    std::vector<Box> findFaceCells(const CellFace& face, const PointerEvent& pointer) const {
        try {
            return pointer.control ? std::vector{Box{face.cell}}
                                   : findCoplanarFaceCells(context.getRoom(), face.cell, face.face);
        } catch (const InputError&) {
            return {Box{face.cell}};
        }
    }

    CellFace draggedFace_;
    std::vector<Box> cells_;
    int offset_ = 0;
    Room initialRoom_;
};

} // namespace

RoomToolPtr makePaintTool(RoomToolContext& context, PaintShape shape, bool isEraser) {
    return std::make_unique<PaintTool>(context, shape, isEraser);
}

RoomToolPtr makePushPullTool(RoomToolContext& context) {
    return std::make_unique<PushPullTool>(context);
}

} // namespace warren
