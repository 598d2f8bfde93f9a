
#include "core/model/spawning.h"
#include "editor/widgets/string_conversion.h"
#include "editor/workspaces/room/room_tool.h"

#include <algorithm>

namespace warren {
namespace {

class PlacementTool : public RoomTool {
public:
    PlacementTool(RoomToolContext& toolContext, bool placesProps) : RoomTool(toolContext), placesProps_(placesProps) {}

    void handlePress(const PointerEvent& pointer) override {
        placesProps_ ? placeProp(context, pointer, context.pieceId)
                     : placeSpawnPoint(context, pointer, context.spawnTableId);
    }

    void drawOverlay(Overlay& overlay, const std::optional<PointerEvent>& pointer) const override {
        if (pointer)
            drawPlacementPreview(overlay, context, *pointer, placesProps_ ? context.pieceId : context.spawnTableId,
                                 placesProps_);
    }

private:
    bool placesProps_;
};

bool isLightPiece(std::string_view piece) {
    return std::ranges::any_of(std::array{"light", "lamp", "torch", "candle", "brazier", "lantern"},
                               [piece](const char* keyword) { return piece.contains(keyword); });
}

} // namespace

void placeProp(const RoomToolContext& context, const PointerEvent& pointer, const std::string& piece) {
    const auto placement = context.pickPlacement(pointer, true);
    if (!placement)
        return;
    Prop prop;
    prop.piece = piece;
    prop.position = placement->position;
    prop.rotation.y = placement->yaw.value_or(0);
    if (isLightPiece(piece))
        prop.light.emplace();
    context.addItems(Tr::tr("Add prop"), {.props = {prop}});
}

void placeSpawnPoint(const RoomToolContext& context, const PointerEvent& pointer, const std::string& table) {
    const auto placement = context.pickPlacement(pointer, false);
    if (!placement)
        return;
    if (findIndexById(context.document.getProject().tables, table) < 0)
        return Q_EMIT context.document.errorReported(
            Tr::tr("A spawn point requires a spawn table. Add one in the Spawns workspace first."));
    context.addItems(Tr::tr("Add spawn point"), {.spawnPoints = {{{}, table, placement->position}}});
}

void drawPlacementPreview(Overlay& overlay, const RoomToolContext& context, const PointerEvent& pointer,
                          const std::string& name, bool allowWalls) {
    if (const auto placement = context.pickPlacement(pointer, allowWalls)) {
        const Vec3 position = placement->position * context.getCellSize();
        overlay.onTop.addBox({position - Vec3(0.4F, 0, 0.4F), position + Vec3(0.4F, 0, 0.4F)}, toolColours::add);
        overlay.onTop.addLine(position, position + Vec3(0, 1, 0), toolColours::add);
        if (!name.empty())
            overlay.labels.push_back({position + Vec3(0, 1, 0), name, toolColours::add});
    }
}

RoomToolPtr makePlacementTool(RoomToolContext& context, bool placesProps) {
    return std::make_unique<PlacementTool>(context, placesProps);
}

} // namespace warren
