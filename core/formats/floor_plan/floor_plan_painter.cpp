#include "core/base/strings.h"
#include "core/formats/floor_plan/floor_plan.h"
#include "core/geometry/colour.h"
#include "core/model/level.h"
#include "core/model/project.h"
#include "core/model/room.h"
#include "core/scene/procedural/room_shell.h"
#include "core/scene/style_catalogue.h"

#include <algorithm>

namespace warren {
namespace {

using ShapeKind = VectorDrawing::Shape::Kind;

enum PlanColour : std::uint32_t {
    BackgroundColour = 0x14171c,
    PanelColour = 0x1c2027,
    TextColour = 0xdfe3ea,
    SideRoomColour = 0x46505f,
    MainPathColour = 0x4a6f9c,
    LowerRoomColour = 0x2b323c,
    WallColour = 0xc5ccd8,
    DoorColour = 0xff9d2e,
    OneWayColour = 0xf08fd0,
    StairsColour = 0x8e9bb0,
    StartColour = 0x58d68d,
    GoalColour = 0xffffff
};

PlanColour getKeyPlanColour(int key) {
    return static_cast<PlanColour>(std::stoul(formatHexColour(getKeyColour(key)).substr(1), nullptr, 16));
}

class FloorPlanPainter {
public:
    FloorPlanPainter(const Level& level, const FloorPlan& plan, std::span<const int> floors)
        : level_(level), layout_(level.layout), cellSize_(level.getCellSize()), plan_(plan), floors_(floors),
          isSideView_(plan.isSideProjection) {}

    VectorDrawing paint() {
        arrangePanels();
        for (int room = 0; room < std::ssize(plan_.rooms); ++room)
            paintFloor(room, plan_.rooms[room].isOnMainPath ? MainPathColour : SideRoomColour);
        for (int room = 0; room < std::ssize(plan_.rooms); ++room)
            paintWalls(room);
        for (const FloorPlan::DoorInfo& door : plan_.doors) {
            const bool isHatch = !isSideView_ && door.opening.size.y == 0;
            const Aabb3f opening =
                Aabb3f::fromCells(door.opening, cellSize_).getExpanded({0, isHatch ? cellSize_.y : 0, 0});
            const bool isLocked = door.lock >= 0;
            const auto colour = isLocked ? getKeyPlanColour(door.lock) : door.isOneWay ? OneWayColour : DoorColour;
            addShape(ShapeKind::Rectangle, opening, strokeWidth_ * (isLocked ? 2.8F : 1.8F), colour);
        }
        for (const FloorPlan::Marker& marker : plan_.markers)
            paintMarker(marker);
        paintLegend();
        return std::move(drawing_);
    }

private:
    static constexpr float margin = 24;
    static constexpr float headerHeight = 32;
    static constexpr float lineHeight = 20;

    Aabb<Vec2> toPlanSpace(const Aabb3f& box) const {
        return Aabb<Vec2>::fromCorners(plan_.projectPoint(box.min), plan_.projectPoint(box.max));
    }
    /// `position` is the top left of the line.
    void addText(Vec2 position, std::string text) {
        drawing_.labels.push_back({position + Vec2{0, 14}, std::move(text)});
    }

    void arrangePanels() {
        planBounds_ = toPlanSpace(Aabb3f::fromCells(plan_.bounds, cellSize_));
        const Vec2 planSize = planBounds_.getSize();
        const auto panelCount = static_cast<float>(std::max<std::size_t>(1, floors_.size()));
        const float columnCount =
            std::clamp(std::round(std::sqrt(1.5F * panelCount * planSize.y / planSize.x)), 1.0F, panelCount);
        const Vec2 grid{columnCount, std::ceil(panelCount / columnCount)};
        const float maxImageSize = layout_.rooms.size() > 200 ? 4000 : 1800;
        scale_ = std::min(12.0F, maxImageSize / std::max(grid.x * planSize.x, grid.y * planSize.y));
        strokeWidth_ = std::clamp(scale_ * 0.16F, 0.5F, 2.0F);
        const Vec2 panelSize = glm::max(planSize * scale_ + 2 * margin, {220, 0});
        const Vec2 pitch = panelSize + Vec2{margin, margin + headerHeight};

        addText(Vec2{margin}, std::format("{}, seed {}, {}", level_.request.recipe, level_.seed,
                                          formatCount(std::ssize(layout_.rooms), "room")));
        for (int index = 0; index < std::ssize(floors_); ++index) {
            const Vec2 cell{index % static_cast<int>(columnCount), index / static_cast<int>(columnCount)};
            const Vec2 position = Vec2{margin, margin + headerHeight} + pitch * cell;
            const auto floorNumber = std::ranges::find(plan_.floors, floors_[index]) - plan_.floors.begin() + 1;
            const std::string title = std::format("Floor {}, at {:g} m", floorNumber, floors_[index] * cellSize_.y);
            addText(position + Vec2{0, 6}, isSideView_ ? "Side view" : title);
            const auto panel = Aabb<Vec2>::fromSize(position + Vec2{0, headerHeight}, panelSize);
            drawing_.shapes.push_back({ShapeKind::Rectangle, panel, PanelColour});
            panelOrigins_.push_back(position + Vec2{margin, margin + headerHeight});
        }
        drawing_.size = glm::max(Int2(pitch * grid + Vec2{margin, margin + headerHeight}), {640, 0});
    }

    /// Adds `box`, padded in pixels, to each floor that it spans. Floors above its lowest use `upperColour` if set.
    void addShape(ShapeKind kind, const Aabb3f& box, float padding, PlanColour colour,
                  std::optional<PlanColour> upperColour = {}) {
        const auto [min, max] = toPlanSpace(box) + -planBounds_.min;
        const auto pixels = Aabb<Vec2>{min * scale_, max * scale_}.getExpanded(padding);
        const auto bottom = static_cast<int>(std::floor(box.min.y / cellSize_.y + 1e-3));
        const auto top = std::max(bottom + 1, static_cast<int>(std::ceil(box.max.y / cellSize_.y - 1e-3)));
        for (auto floor = isSideView_ ? floors_.begin() : std::ranges::lower_bound(floors_, bottom);
             floor != floors_.end() && (isSideView_ || *floor < top); ++floor) {
            const Vec2 origin = panelOrigins_[floor - floors_.begin()];
            const bool isUpper = upperColour && !isSideView_ && *floor > bottom;
            drawing_.shapes.push_back({kind, pixels + origin, isUpper ? *upperColour : colour});
        }
    }

    Aabb3f toLevelSpace(int room, const Aabb3f& localBounds) const {
        const Mat4 placement = layout_.rooms[room].placement.toMatrix(cellSize_);
        return Aabb3f::fromCorners(placement * Vec4(localBounds.min, 1), placement * Vec4(localBounds.max, 1));
    }

    void paintFloor(int room, PlanColour colour) {
        const Room& prefab = level_.getPrefab(room);
        for (const Box& box : prefab.boxes)
            addShape(ShapeKind::Rectangle, toLevelSpace(room, Aabb3f::fromCells(box, cellSize_)), 0.3F, colour,
                     prefab.mesh ? colour : LowerRoomColour);
        for (const Structure& structure : prefab.structures) {
            Aabb3f box = toLevelSpace(
                room, {Vec3(structure.position * cellSize_), Vec3((structure.position + structure.size) * cellSize_)});
            // A walkable structure is drawn on the floor that its top reaches.
            if (structure.kind >= StructureKind::Platform && !isSideView_)
                box.max.y += 0.1F;
            if (structure.kind == StructureKind::Platform && !isSideView_)
                box.min.y = box.max.y;
            const PlanColour walkableColour = structure.kind == StructureKind::Platform ? colour : StairsColour;
            addShape(ShapeKind::Rectangle, box, 0,
                     structure.kind <= StructureKind::Pillar ? WallColour : walkableColour);
        }
    }

    void paintWalls(int room) {
        const auto [entry, isNew] = outlines_.try_emplace(layout_.rooms[room].prefab);
        if (isNew) {
            Room shell;
            shell.boxes = level_.getPrefab(room).boxes;
            entry->second = findExteriorFaces(shell, cellSize_);
        }
        for (const ExteriorFace& face : entry->second)
            if (getAxis(face.face) != (isSideView_ ? 2 : 1))
                addShape(ShapeKind::Rectangle, toLevelSpace(room, face.bounds), strokeWidth_, WallColour);
    }

    void paintMarker(const FloorPlan::Marker& marker) {
        const Vec3 point(marker.position);
        const ShapeKind kind = marker.key >= 0 ? ShapeKind::Diamond : ShapeKind::Disc;
        const PlanColour endColour = marker.kind == FloorPlan::Marker::Kind::Start ? StartColour : GoalColour;
        const float radius = std::clamp(scale_ * 1.3F, 6.0F, 11.0F);
        addShape(kind, {point, point}, radius + 2, BackgroundColour);
        addShape(kind, {point, point}, radius, marker.key >= 0 ? getKeyPlanColour(marker.key) : endColour);
    }

    void paintLegend() {
        Vec2 position{margin, drawing_.size.y};
        const auto addEntry = [&](ShapeKind kind, PlanColour colour, const std::string& label, Vec2 size = Vec2{16}) {
            const float width = size.x + 8 + static_cast<float>(measureLabelWidth(label)) + margin;
            if (position.x > margin && position.x + width > static_cast<float>(drawing_.size.x))
                position = {margin, position.y + headerHeight};
            const Vec2 min = position + Vec2{0, 8 - size.y / 2};
            drawing_.shapes.push_back({kind, {min, min + size}, colour});
            addText(position + Vec2{size.x + 8, 0}, label);
            position.x += width;
        };
        const auto usesColour = [this](std::uint32_t colour) {
            return std::ranges::contains(drawing_.shapes, colour, &VectorDrawing::Shape::colour);
        };
        addEntry(ShapeKind::Disc, StartColour, "Start");
        addEntry(ShapeKind::Disc, GoalColour, "Goal");
        for (const auto& [colour, label] : {std::pair{MainPathColour, "Main path"},
                                            {SideRoomColour, "Side room"},
                                            {LowerRoomColour, "Open to below"},
                                            {StairsColour, "Stairs"}})
            if (usesColour(colour))
                addEntry(ShapeKind::Rectangle, colour, label);
        for (const auto& [colour, label] : {std::pair{DoorColour, "Door"}, {OneWayColour, "One-way door"}})
            if (usesColour(colour))
                addEntry(ShapeKind::Rectangle, colour, label, {18, 5});
        for (int key = 0; key < std::ssize(layout_.keyNames); ++key) {
            addEntry(ShapeKind::Diamond, getKeyPlanColour(key), "Key: " + layout_.keyNames[key]);
            addEntry(ShapeKind::Rectangle, getKeyPlanColour(key), "Lock: " + layout_.keyNames[key], {18, 9});
        }
        const float scaleBarLength = std::pow(10.0F, std::floor(std::log10(200 / scale_)));
        addEntry(ShapeKind::Rectangle, TextColour, std::format("{:g} m", scaleBarLength), {scaleBarLength * scale_, 3});
        drawing_.size.y = static_cast<int>(position.y + lineHeight + margin);
    }

    const Level& level_;
    const Layout& layout_;
    Real3 cellSize_;
    const FloorPlan& plan_;
    std::span<const int> floors_;
    bool isSideView_;
    VectorDrawing drawing_{.backgroundColour = BackgroundColour, .textColour = TextColour};
    Aabb<Vec2> planBounds_;
    float scale_ = 1;
    float strokeWidth_ = 1;
    std::vector<Vec2> panelOrigins_;
    std::map<int, std::vector<ExteriorFace>> outlines_;
};

} // namespace

VectorDrawing drawFloorPlan(const Level& level, const FloorPlan& plan, std::span<const int> floors) {
    return FloorPlanPainter(level, plan, floors).paint();
}

} // namespace warren
