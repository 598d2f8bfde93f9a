#include "core/base/strings.h"
#include "core/editing/gizmo.h"
#include "editor/widgets/string_conversion.h"
#include "editor/workspaces/room/room_tool.h"

#include <algorithm>
#include <set>
#include <utility>

namespace warren {
namespace {

class SelectTool : public RoomTool {
public:
    using RoomTool::RoomTool;

    void handlePress(const PointerEvent& pointer) override {
        cancelDrag();
        pressEvent_ = pointer;
        const auto gizmo = makeGizmo();
        handle_ = gizmo ? gizmo->pickHandle(pointer) : std::nullopt;
        pressedItem_ = handle_ ? std::nullopt : context.pickItem(pointer);
        if (pressedItem_) {
            ItemRefs items = context.getSelectedItems();
            const bool wasSelected = std::erase(items, *pressedItem_) > 0;
            if (pointer.shift && !wasSelected)
                items.push_back(*pressedItem_);
            if (pointer.shift || !wasSelected)
                context.selectItems(pointer.shift ? items : ItemRefs{*pressedItem_});
        }
        items_ = context.getMovableItems();
        origin_ = handle_ ? gizmo->origin : pressedItem_ ? context.getBounds(*pressedItem_).getCentre() : Vec3(0);
    }

    void handleDrag(const PointerEvent& pointer) override {
        if (!pressEvent_ || (!isDragging_ && !pointer.exceedsDragThreshold(pressEvent_->pixel)))
            return;
        if (!std::exchange(isDragging_, true) && (handle_ || pressedItem_)) {
            const auto operation = handle_ ? handle_->operation : GizmoHandle::Operation::Move;
            gesture.emplace(context.document,
                            std::array{Tr::tr("Move"), Tr::tr("Turn"), Tr::tr("Scale")}[static_cast<int>(operation)]);
        }
        if (!gesture)
            return;
        if (!handle_)
            dragItems(pointer);
        else if (handle_->operation == GizmoHandle::Operation::Rotate)
            dragRotationHandle(pointer);
        else
            dragAxisHandle(pointer);
    }

    void handleRelease(const PointerEvent& pointer) override {
        if (pressEvent_ && !handle_ && !pressedItem_) {
            ItemRefs items = pointer.shift ? context.getSelectedItems() : ItemRefs();
            const std::set existing(items.begin(), items.end());
            std::ranges::copy_if(isDragging_ ? findItemsInMarquee(pointer) : ItemRefs(), std::back_inserter(items),
                                 [&existing](ItemRef item) { return !existing.contains(item); });
            context.selectItems(items);
        } else if (pressedItem_ && !isDragging_ && !pointer.shift) {
            context.selectItems({*pressedItem_});
        }
        commitGesture();
        cancelDrag();
    }

    void cancelDrag() override {
        pressEvent_.reset();
        handle_.reset();
        pressedItem_.reset();
        isDragging_ = false;
        labelText_.clear();
        gesture.reset();
    }

    void drawOverlay(Overlay& overlay, const std::optional<PointerEvent>& pointer) const override {
        const auto gizmo = makeGizmo();
        const auto highlighted = pressEvent_ ? handle_ : gizmo && pointer ? gizmo->pickHandle(*pointer) : std::nullopt;
        if (gizmo)
            gizmo->drawHandles(overlay.onTop, context.camera, highlighted);
        if (!pointer)
            return;
        if (const auto item = pressEvent_ || highlighted ? std::nullopt : context.pickItem(*pointer))
            overlay.onTop.addBoxEdges(context.getBounds(*item), Vec4(1, 1, 1, 0.6F), 1);
        const auto unproject = [&pointer](float x, float y) {
            return pointer->camera.getPixelRay({x, y}).getPoint(pointer->camera.distance);
        };
        if (!labelText_.empty())
            overlay.labels.push_back(
                {unproject(pointer->pixel.x, pointer->pixel.y), labelText_, toolColours::highlight});
        if (isDragging_ && !gesture) {
            const Vec2 from = pressEvent_->pixel;
            const Vec2 to = pointer->pixel;
            const std::array marquee{unproject(from.x, from.y), unproject(to.x, from.y), unproject(to.x, to.y),
                                     unproject(from.x, to.y)};
            for (int corner = 0; corner < 4; ++corner)
                overlay.onTop.addLine(marquee[corner], marquee[(corner + 1) % 4], toolColours::highlight);
        }
    }

private:
    std::optional<Gizmo> makeGizmo() const {
        const ItemRefs items = context.getMovableItems();
        const Aabb3f box = context.getBounds(items);
        if (box.isEmpty())
            return std::nullopt;
        const auto hasKind = [&items](ItemKind kind) { return std::ranges::contains(items, kind, &ItemRef::kind); };
        const bool canScale = hasKind(ItemKind::Prop) || hasKind(ItemKind::Structure);
        return Gizmo{context.getPivot(items), canScale || hasKind(ItemKind::Spawn), canScale};
    }

    ItemRefs findItemsInMarquee(const PointerEvent& pointer) const {
        const Aabb3f marquee = Aabb3f::fromCorners(Vec3(pressEvent_->pixel, 0), Vec3(pointer.pixel, 0));
        const float clipHeight = context.makeFilter().clipHeight;
        ItemRefs items = listAllItems(context.getRoom());
        const std::map<ItemRef, Aabb3f> boxes = context.getBoundsByItem(items);
        std::erase_if(items, [&](ItemRef item) {
            const Aabb3f& box = boxes.at(item);
            const auto pixel = box.min.y < clipHeight ? pointer.camera.projectToPixel(box.getCentre()) : std::nullopt;
            return !isItemSelectable(context.getRoom(), item) || !pixel || marquee.getDistanceTo(Vec3(*pixel, 0)) > 0;
        });
        return items;
    }

    void translateItems(Vec3 metres, const PointerEvent& pointer) {
        const Real3 offset =
            snapToStep(glm::clamp(Real3(metres) / context.getCellSize(), -500.0, 500.0), context.getSnapStep(pointer));
        const Real3 snappedMetres = offset * context.getCellSize();
        labelText_ = std::format("{:.4g}, {:.4g}, {:.4g} m", snappedMetres.x, snappedMetres.y, snappedMetres.z);
        replaceRoomEdit([&](Room& room) { moveItems(room, items_, offset, context.getCellSize()); });
    }

    /// Direct drag: a single socket moves between walls; other items move in the floor plane or the view plane.
    void dragItems(const PointerEvent& pointer) {
        if (items_.size() == 1 && items_.front().kind == ItemKind::Socket) {
            const int index = items_.front().index;
            if (const auto movedSocket = fitSocketAtPointer(context, pointer, context.getRoom().sockets[index]))
                replaceRoomEdit([&](Room& room) { room.sockets[index] = *movedSocket; });
            return;
        }
        const Vec3 normal = pointer.camera.isOrthographic() ? pointer.camera.getForward() : Vec3(0, 1, 0);
        const auto from = pressEvent_->getRay().intersectPlane(origin_, normal);
        const auto to = pointer.getRay().intersectPlane(origin_, normal);
        if (from && to)
            translateItems(*to - *from, pointer);
    }

    void dragAxisHandle(const PointerEvent& pointer) {
        const Vec3 direction = Gizmo::getHandleAxis(*handle_);
        const auto from = pressEvent_->getRay().findClosestLineParameter(origin_, direction);
        const auto to = pointer.getRay().findClosestLineParameter(origin_, direction);
        if (!from || !to)
            return;
        if (handle_->operation == GizmoHandle::Operation::Move)
            return translateItems(direction * (*to - *from), pointer);
        const double factor =
            std::max(0.1, snapToStep<double>(*to / std::max(*from, 0.01F), context.shouldSnap(pointer) ? 0.1 : 0));
        const Real3 factors = handle_->axis == 3 ? Real3(factor) : 1.0 + Real3(direction) * (factor - 1);
        labelText_ = std::format("× {:.3g}", factor);
        replaceRoomEdit([&](Room& room) { scaleItems(room, items_, factors, context.getSnapStep(pointer)); });
    }

    void dragRotationHandle(const PointerEvent& pointer) {
        const auto from = pressEvent_->getRay().intersectPlane(origin_, {0, 1, 0});
        const auto to = pointer.getRay().intersectPlane(origin_, {0, 1, 0});
        if (!from || !to)
            return;
        const auto getAngle = [this](Vec3 point) {
            return glm::degrees(std::atan2(point.x - origin_.x, point.z - origin_.z));
        };
        const double degrees =
            snapToStep(std::remainder(getAngle(*to) - getAngle(*from), 360.0), context.shouldSnap(pointer) ? 15 : 1);
        labelText_ = std::format("{}°", formatNumber(degrees));
        replaceRoomEdit([&](Room& room) { rotateItems(room, items_, origin_, degrees, context.getCellSize()); });
    }

    std::optional<PointerEvent> pressEvent_;
    std::optional<GizmoHandle> handle_;
    std::optional<ItemRef> pressedItem_;
    ItemRefs items_;
    Vec3 origin_{0};
    bool isDragging_ = false;
    std::string labelText_;
};

} // namespace

RoomToolPtr makeSelectTool(RoomToolContext& context) {
    return std::make_unique<SelectTool>(context);
}

} // namespace warren
