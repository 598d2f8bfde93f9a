#include "editor/workspaces/level/terrain_tools.h"

#include "core/geometry/vector_math.h"
#include "core/model/level.h"
#include "core/terrain/forces.h"
#include "core/tilemap/assets.h"
#include "editor/framework/action_registry.h"
#include "editor/framework/preview_model.h"

namespace warren {
namespace {

/// The layer list contains the ground styles, then water, then each scatter kind.
constexpr int waterLayerIndex = 4;

} // namespace

TerrainTools::TerrainTools(LevelView& view, std::function<void()> onChanged)
    : view_(view), onChanged_(std::move(onChanged)) {
    QObject::connect(&view.getViewport(), &Viewport::cameraMoved, &view, [this] {
        if (findCameraChunk() != cameraChunk_)
            rebuildScene();
    });
}

void TerrainTools::addToToolBar(QToolBar& toolBar) {
    layerCombo_ = makeToolBarCombo("level.layer", Tr::tr("Shows one layer of the terrain alone"));
    layerComboAction_ = toolBar.addWidget(layerCombo_);
    endlessAction_ = view_.getContext().actions.addAction(
        {"level.endless_ground", Tr::tr("Endless ground"), "Level", "", "", nullptr, true}, [this] { rebuildScene(); });
    endlessAction_->setToolTip(Tr::tr("Streams the ground in around the camera, wherever it goes"));
    toolBar.addAction(endlessAction_);
    updateLayerList();
    QObject::connect(layerCombo_, &QComboBox::currentIndexChanged, &view_, [this] {
        rebuildScene();
        onChanged_();
    });
}

const Terrain* TerrainTools::getTerrain() const {
    return view_.getLevel() ? view_.getLevel()->terrain.get() : nullptr;
}

void TerrainTools::updateLayerList() {
    QStringList names{Tr::tr("All layers"), Tr::tr("Height map"), Tr::tr("Colour map"), Tr::tr("Mesh"),
                      Tr::tr("Water")};
    for (const ScatterKind& kind :
         getTerrain() ? getTerrain()->recipe->terrainSettings.scatterKinds : std::vector<ScatterKind>())
        names << toQString(kind.id);
    const QSignalBlocker blocker(layerCombo_);
    const QString currentName = layerCombo_->currentText();
    layerCombo_->clear();
    layerCombo_->addItems(names);
    layerCombo_->setCurrentIndex(getTerrain() ? std::max(0, layerCombo_->findText(currentName)) : 0);
    layerComboAction_->setVisible(getTerrain() != nullptr);
    endlessAction_->setVisible(getTerrain() && getTerrain()->isEndless());
}

void TerrainTools::handleLevelChanged() {
    if (!layerCombo_)
        return;
    if (!gesture_)
        activeForceIndex_ = -1;
    updateLayerList();
    rebuildScene();
}

std::optional<Int2> TerrainTools::findCameraChunk() const {
    if (!getTerrain() || !getTerrain()->isEndless() || !endlessAction_ || !endlessAction_->isChecked())
        return std::nullopt;
    return TerrainChunkStreamer::getChunkCoordinates(*getTerrain(), view_.getViewport().getCamera().target);
}

void TerrainTools::rebuildScene() {
    cameraChunk_ = findCameraChunk();
    const int layer = layerCombo_->currentIndex();
    const auto style = static_cast<TerrainShading>(layer < waterLayerIndex ? layer : 0);
    const PreviewModel& preview = view_.getPreview();
    if (!getTerrain() || preview.getLevel().get() != view_.getLevel())
        return job_.cancel();
    if (!cameraChunk_ && style == TerrainShading::Natural) {
        job_.cancel();
        return view_.getViewport().setScene(preview.getScene());
    }
    job_.start([this, style, chunk = cameraChunk_, level = preview.getLevel(), baseScene = preview.getScene(),
                assets = preview.getAssets()](const JobControl& control) {
        const auto scene = std::make_shared<Scene>(copyWithoutTerrain(*baseScene));
        const auto buildPiece = [&](const std::string& id) {
            return sceneBuilder_.buildPieceMesh(*level->project, id, *assets);
        };
        if (chunk)
            chunkStreamer_.addChunksAround(*chunk, *level, buildPiece, style, *scene);
        else
            addTerrainToScene(*level, buildPiece, style, *scene);
        control.runOnUiThread([this, scene] { view_.getViewport().setScene(scene); });
    });
}

std::vector<Vec3> TerrainTools::getForcePositions() const {
    std::vector<Vec3> positions;
    if (!getTerrain() || getTerrain()->recipe->terrainSettings.heightSource != HeightSource::Forces)
        return positions;
    for (const TerrainForce& force : resolveForces(getTerrain()->recipe->terrainSettings, getTerrain()->seed)) {
        const Vec2 position = Vec2(force.position) * Vec2(getTerrain()->field.size - 1);
        positions.emplace_back(
            getTerrain()->toWorldPosition({position.x, getTerrain()->getHeight(position), position.y}));
    }
    return positions;
}

void TerrainTools::applyDecorations(SceneFilter& filter, Overlay& overlay) const {
    if (!getTerrain() || !layerCombo_)
        return;
    if (const int layer = layerCombo_->currentIndex(); layer > 0) {
        overlay = {};
        filter.predicate = [layer](const Instance& instance) {
            if (layer > waterLayerIndex)
                return instance.kind == InstanceKind::Scatter && instance.itemIndex == layer - waterLayerIndex - 1;
            return instance.kind == (layer == waterLayerIndex ? InstanceKind::Water : InstanceKind::Ground);
        };
    }
    const std::vector<Vec3> positions = getForcePositions();
    const std::vector<TerrainForce> forces = resolveForces(getTerrain()->recipe->terrainSettings, getTerrain()->seed);
    for (int index = 0; index < std::ssize(positions); ++index) {
        overlay.onTop.addDot(positions[index], makeRgbColour(index == activeForceIndex_ ? 0xffffff : 0x16191f), 10);
        overlay.onTop.addDot(positions[index], makeRgbColour(forces[index].strength < 0 ? 0x4cc8f0 : 0xffa040), 7);
    }
}

void TerrainTools::handlePress(const PointerEvent& pointer) {
    if (activeForceIndex_ < 0 || pointer.button != PointerButton::Left)
        return;
    dragHeight_ = getForcePositions()[activeForceIndex_].y;
    gesture_.emplace(view_.getDocument(), Tr::tr("Move force"));
}

void TerrainTools::handleMove(const PointerEvent& pointer) {
    if (!gesture_) {
        const std::vector<Vec3> positions = getForcePositions();
        const auto hit = std::ranges::find_if(positions, [&](Vec3 position) {
            const std::optional<Vec2> pixel = pointer.camera.projectToPixel(position);
            return pixel && glm::distance(*pixel, pointer.pixel) < 12;
        });
        const int hoveredForce = hit == positions.end() ? -1 : static_cast<int>(hit - positions.begin());
        if (std::exchange(activeForceIndex_, hoveredForce) != hoveredForce)
            onChanged_();
        if (hoveredForce >= 0)
            Q_EMIT view_.getDocument().messagePosted(Tr::tr("Drag to move this force. Escape puts it back."));
        return;
    }
    const auto point = pointer.getRay().intersectPlane({0, dragHeight_, 0}, {0, 1, 0});
    if (!getTerrain() || !point)
        return;
    const Real3 samplePosition = (Real3(*point) - getTerrain()->origin) / getTerrain()->scale;
    const Real2 normalized =
        glm::clamp(Real2{samplePosition.x, samplePosition.z} / Real2(getTerrain()->field.size - 1), 0.0, 1.0);
    gesture_->replaceEdit([&](Project& project) {
        const int index = findIndexById(project.recipes, getTerrain()->recipe->id);
        if (index < 0)
            return;
        // Stores the seed's generated forces in the recipe, so that they can be edited.
        Recipe& recipe = project.recipes[index].edit();
        recipe.terrainSettings.forces = resolveForces(recipe.terrainSettings, getTerrain()->seed);
        if (activeForceIndex_ < std::ssize(recipe.terrainSettings.forces))
            recipe.terrainSettings.forces[activeForceIndex_].position = snapToStep(normalized, 0);
    });
}

void TerrainTools::endDrag(bool commit) {
    if (gesture_ && commit)
        gesture_->commit();
    gesture_.reset();
}

void drawCarveSteps(const Level& level, int stepCount, Overlay& overlay) {
    constexpr std::array agentColours{0xffa040U, 0x4cc8f0U, 0x62d98cU, 0xe87fd0U, 0xf2dc5aU, 0x9a8cf5U};
    constexpr int maxDrawnSteps = 60'000;
    const CarvedMap& map = *level.tileMap;
    const auto toBounds = [&](const TileRect& rect, int floor) {
        const Box cells{{rect.min.x, floor * map.floorHeight, rect.min.y}, {rect.getSize().x, 0, rect.getSize().y}};
        return Aabb3f::fromCells(cells, level.getCellSize());
    };
    stepCount = std::min(stepCount, static_cast<int>(map.steps.size()));
    std::map<int, Vec3> agentPositions;
    const int floor = map.steps[stepCount - 1].floor;
    overlay.onTop.addBoxEdges(toBounds(map.floorBounds[floor], floor), makeRgbColour(0xffffff, 0.5F));
    for (const CarveStep& step : std::span(map.steps).first(stepCount).last(std::min(stepCount, maxDrawnSteps))) {
        using enum CarveStep::Kind;
        const Aabb3f bounds = toBounds(step.rect.toRect(), step.floor);
        const std::uint32_t colour = step.kind == Split     ? 0xe0574aU
                                     : step.kind == Stamp   ? 0xffffffU
                                     : step.agentIndex >= 0 ? agentColours[step.agentIndex % agentColours.size()]
                                                            : (step.kind == Room ? 0x9fb4ccU : 0xf2dc5aU);
        const float alpha = step.floor != floor ? 0.08F : step.kind == Corridor ? 0.9F : 0.55F;
        overlay.onTop.addBoxFaces(bounds, makeRgbColour(colour, alpha));
        if (step.agentIndex >= 0 && step.floor == floor && level.getRecipe().hasCapability(capability::Agents))
            agentPositions[step.agentIndex] = bounds.getCentre();
    }
    for (const auto& [agent, position] : agentPositions) {
        overlay.onTop.addDot(position, Vec4(1), 8);
        overlay.onTop.addDot(position, makeRgbColour(agentColours[agent % agentColours.size()]), 6);
    }
}

} // namespace warren
