#pragma once

#include "core/scene/scene_index.h"
#include "core/scene/view/camera_controller.h"
#include "editor/viewport/hud_images.h"

#include <QElapsedTimer>
#include <QTimer>
#include <QWidget>
#include <QWindow>

#include <set>

class QMenu;
class QMimeData;

namespace warren {

class Renderer;

/// Receives the viewport input that the camera controller does not consume.
class ViewportInputHandler {
public:
    virtual ~ViewportInputHandler() = default;

    /// If true, an unmodified left drag moves the camera, and the handler receives only left clicks.
    virtual bool shouldOrbitOnLeftDrag() const { return true; }
    virtual void handlePress(const PointerEvent& /*pointer*/) {}
    /// Called whether or not a button is pressed.
    virtual void handleMove(const PointerEvent& /*pointer*/) {}
    virtual void handleRelease(const PointerEvent& /*pointer*/) {}
    /// Called for a press and release that did not move the camera.
    virtual void handleClick(const PointerEvent& /*pointer*/) {}
    virtual void handleLeave() {}
    virtual void handleEscape() {}
    /// Returns whether the data can be dropped at this position.
    virtual bool handleDragOver(const QMimeData& /*data*/, const PointerEvent& /*pointer*/) { return false; }
    virtual void handleDrop(const QMimeData& /*data*/, const PointerEvent& /*pointer*/) {}
};

/// State of the movement keys. `direction` is (right, up, forward), each from -1 to 1.
struct MovementInput {
    Vec3 direction{0};
    bool fast = false;
    bool jump = false;
};

/// Statistics of the last rendered frame.
struct FrameStats {
    std::size_t drawCallCount = 0;
    std::size_t triangleCount = 0;
    int proxyCount = 0;
    double frameTimeMs = 0;
};

/// A 3D view of a scene. It renders only after a change, and creates its renderer when first shown.
class Viewport : public QWidget {
    Q_OBJECT
public:
    explicit Viewport(QWidget* parent = nullptr);
    ~Viewport() override;

    void setScene(std::shared_ptr<const Scene> scene);
    const SceneIndex& getSceneIndex() const { return sceneIndex_; }
    void setFilter(SceneFilter filter);
    const SceneFilter& getFilter() const { return filter_; }
    void setOverlay(Overlay overlay);
    /// Displays `image` at a corner, an edge or the centre. A null image removes it.
    void setHudImage(Qt::Alignment alignment, const QImage& image);

    const Camera& getCamera() const { return camera_; }
    /// Ignores `camera.viewportSize`.
    void setCamera(Camera camera);
    /// If `sideView` has changed, resets the camera to the front view, or else to a perspective view from above.
    void setSideView(bool sideView);
    bool isSideView() const { return isSideView_; }
    /// Fits `boxes` in the view, and again after each resize until the camera is moved.
    void frameBounds(std::vector<Aabb3f> boxes);
    void frameBounds(const Aabb3f& box) { frameBounds(std::vector{box}); }
    /// Whether the camera is unchanged since frameBounds().
    bool isFramed() const { return framedBounds_.has_value(); }

    void setInputHandler(ViewportInputHandler* handler) { inputHandler_ = handler ? handler : &defaultHandler_; }
    void showContextMenu(Vec2 pixel, const std::function<void(QMenu&)>& populateMenu);
    /// In first person every drag rotates the view, and the caller must apply getMovementInput().
    void enableFirstPerson() { firstPerson_ = true; }
    MovementInput getMovementInput() const;

    /// Whether the latest state has been rendered. Also true while the view is hidden.
    bool isUpToDate() const;
    const FrameStats& getFrameStats() const { return stats_; }
    /// The window that receives mouse and key events; this widget receives none.
    QWindow* getSurface() const { return surface_; }

Q_SIGNALS:
    void cameraMoved();

private:
    void focusInEvent(QFocusEvent* /*event*/) override { surface_->requestActivate(); }
    /// Dispatches the events of `surface_` to the camera controller and the input handler.
    bool eventFilter(QObject* surface, QEvent* event) override;
    void handleMousePress(const QMouseEvent& event);
    void handleMouseMove(const QMouseEvent& event);
    void handleMouseRelease(const QMouseEvent& event);
    void handleWheel(const QWheelEvent& event);
    void handleKeyPress(const QKeyEvent& event);
    void handleDropEvent(QDropEvent& event);
    /// A focused text field that is not being edited would otherwise consume the tool shortcuts.
    void takeFocusFromIdleField();
    PointerEvent makePointerEvent(QPointF position, Qt::KeyboardModifiers modifiers, Qt::MouseButtons buttons) const;
    void applyMovementKeys();
    void handleUserCameraMove();
    void notifyCameraMoved();
    /// Leaves a minimum interval between frames, so that the rest of the UI stays responsive.
    void scheduleFrame();
    void renderFrame();

    QWindow* surface_;
    SceneIndex sceneIndex_;
    SceneFilter filter_;
    Overlay overlay_;
    HudImages hudImages_;
    std::unique_ptr<Renderer> renderer_;
    FrameStats stats_;
    bool drawListDirty_ = true;
    bool overlayDirty_ = true;
    bool hudDirty_ = true;
    bool drawListDependsOnCamera_ = false;
    QTimer frameTimer_;
    QElapsedTimer sinceLastFrame_;

    Camera camera_;
    CameraController cameraController_{
        camera_, [this](const Ray& ray) {
            return sceneIndex_.castRay(ray, filter_).transform([](const SceneHit& hit) { return hit.point; });
        }};
    std::optional<std::vector<Aabb3f>> framedBounds_;
    bool isSideView_ = false;
    bool firstPerson_ = false;
    ViewportInputHandler defaultHandler_;
    ViewportInputHandler* inputHandler_ = &defaultHandler_;
    std::optional<PointerEvent> pressEvent_;
    bool hasDragged_ = false;
    std::set<int> pressedKeys_;
    QTimer movementTimer_;
    QElapsedTimer sinceLastMovement_;
};

} // namespace warren
