#pragma once

#include "core/scene/scene_builder.h"
#include "core/scene/terrain/terrain_scene.h"
#include "editor/framework/background_job.h"
#include "editor/framework/document.h"
#include "editor/workspaces/level/level_view.h"
#include "editor/workspaces/workspace_utilities.h"

namespace warren {

/// The Level workspace's terrain controls: layer isolation, endless streaming and draggable forces.
class TerrainTools {
public:
    /// `onChanged` is called when the view's decorations must be updated.
    TerrainTools(LevelView& view, std::function<void()> onChanged);

    void addToToolBar(QToolBar& toolBar);
    void handleLevelChanged();
    void applyDecorations(SceneFilter& filter, Overlay& overlay) const;
    bool isBusy() const { return job_.isBusy(); }

    /// Whether a force is hovered or dragged.
    bool hasActiveForce() const { return activeForceIndex_ >= 0; }
    void handlePress(const PointerEvent& pointer);
    void handleMove(const PointerEvent& pointer);
    void endDrag(bool commit);

private:
    const Terrain* getTerrain() const;
    /// In metres, on the terrain surface.
    std::vector<Vec3> getForcePositions() const;
    void updateLayerList();
    /// Replaces the preview's scene if another ground style or other chunks are required.
    void rebuildScene();
    std::optional<Int2> findCameraChunk() const;

    LevelView& view_;
    std::function<void()> onChanged_;
    QComboBox* layerCombo_ = nullptr;
    QAction* layerComboAction_ = nullptr;
    QAction* endlessAction_ = nullptr;
    std::optional<Int2> cameraChunk_;
    int activeForceIndex_ = -1;
    float dragHeight_ = 0;
    std::optional<EditGesture> gesture_;
    // `sceneBuilder_` and `chunkStreamer_` are used on the job's thread.
    SceneBuilder sceneBuilder_;
    TerrainChunkStreamer chunkStreamer_;
    BackgroundJob job_;
};

/// Draws the first `stepCount` steps of a tile method: splits, corridors and rooms, coloured by agent.
void drawCarveSteps(const Level& level, int stepCount, Overlay& overlay);

} // namespace warren
