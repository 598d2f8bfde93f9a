#pragma once

#include "core/playtest/walk_session.h"
#include "core/playtest/walk_world_builder.h"
#include "editor/framework/background_job.h"
#include "editor/panels/map/map_painter.h"
#include "editor/viewport/viewport.h"
#include "editor/workspaces/workspace_utilities.h"

namespace warren {

/// First-person playtest view, with a minimap and the spawn director's statistics.
class WalkView : public Panel, private ViewportInputHandler {
public:
    enum class Mode { Room, Level, Endless };

    /// `onExit` is called for Escape and for the stop button.
    WalkView(const EditorContext& context, std::function<void()> onExit);
    ~WalkView() override { viewport_->setInputHandler(nullptr); }

    void startWalk(Mode mode);
    /// Null while no world is loaded.
    const WalkSession* getSession() const { return session_.get(); }
    Viewport& getViewport() const { return *viewport_; }
    bool isIdle() const override { return viewport_->isUpToDate(); }

protected:
    void hideEvent(QHideEvent* event) override;

private:
    Mode getMode() const { return static_cast<Mode>(modeCombo_->currentIndex()); }
    void restartWalk();
    void buildWorldAsync(std::function<std::optional<WalkWorld>(const Assets&)> buildWorld, bool keepSession = false);
    void setWorld(const WalkWorld& world, bool keepSession);
    void showError(const QString& message);
    void advanceFrame();
    void updateSceneFilter();
    void updateMinimap();
    void updateStatsHud();
    void handleClick(const PointerEvent& pointer) override;
    void handleEscape() override { onExit_(); }

    std::function<void()> onExit_;
    Viewport* viewport_;
    QComboBox* modeCombo_;
    std::unique_ptr<WalkSession> session_;
    std::unique_ptr<MapPainter> mapPainter_;
    QTimer tickTimer_;
    QElapsedTimer sinceLastTick_;
    QString statsText_;
    /// Smoothed, so that stairs do not jolt the camera.
    float smoothedEyeY_ = 0;
    std::pair<Vec3, float> minimapPose_;
    Vec3 lastStreamPosition_{0};
    WalkWorldBuilder worldBuilder_;
    BackgroundJob job_;
};

} // namespace warren
