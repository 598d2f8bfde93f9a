#pragma once

#include "editor/framework/workspace.h"
#include "editor/viewport/viewport.h"

#include <QTimer>

namespace warren {

struct Level;

/// 3D view of the preview's level, updated while visible. Used directly as the small level preview.
class LevelView : public Panel, protected ViewportInputHandler {
public:
    explicit LevelView(const EditorContext& context, QWidget* parent = nullptr);
    ~LevelView() override { viewport_->setInputHandler(nullptr); }

    Viewport& getViewport() const { return *viewport_; }
    /// The displayed level, or null.
    const Level* getLevel() const { return level_.get(); }
    /// Returns the index of the room under `pointer`, or -1.
    int pickRoom(const PointerEvent& pointer) const;
    void frameAll();

    bool isIdle() const override { return !throttleTimer_.isActive() && viewport_->isUpToDate(); }

protected:
    virtual void handleLevelChanged() { updateDecorations(); }
    /// Sets the viewport's filter and overlay.
    virtual void updateDecorations();
    /// For side-view rooms built from cells: clips the front wall and outlines the walls that are seen edge-on.
    void clipFrontWall(SceneFilter& filter, Overlay& overlay) const;
    void showEvent(QShowEvent* /*event*/) override { syncWithPreview(); }
    void handleClick(const PointerEvent& pointer) override;

private:
    void syncWithPreview();

    Viewport* viewport_;
    std::shared_ptr<const Level> level_;
    QTimer throttleTimer_;
    bool needsReframe_ = true;
};

/// Opens the prefab of `room` in the Room workspace. Does nothing if `room` is out of range or its prefab is generated.
void revealPrefab(Document& document, const Level& level, int room);

} // namespace warren
