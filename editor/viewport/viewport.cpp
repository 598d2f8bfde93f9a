#include "editor/viewport/viewport.h"

#include "editor/viewport/renderer.h"

#include <QApplication>
#include <QBoxLayout>
#include <QLineEdit>
#include <QMenu>
#include <QMimeData>
#include <QMouseEvent>

#include <utility>

namespace warren {
namespace {

PointerButton toPointerButton(Qt::MouseButtons buttons) {
    if (buttons.testFlag(Qt::LeftButton))
        return PointerButton::Left;
    if (buttons.testFlag(Qt::RightButton))
        return PointerButton::Right;
    return buttons.testFlag(Qt::MiddleButton) ? PointerButton::Middle : PointerButton::None;
}

bool isMovementKey(const QKeyEvent& event) {
    static const std::set<int> keys{Qt::Key_W, Qt::Key_A, Qt::Key_S, Qt::Key_D, Qt::Key_Q, Qt::Key_E, Qt::Key_Space};
    return keys.contains(event.key()) && (event.modifiers() & (Qt::ControlModifier | Qt::AltModifier)) == 0;
}

} // namespace

Viewport::Viewport(QWidget* parent) : QWidget(parent), surface_(new QWindow) {
    GraphicsCapabilities::getCached();
    surface_->setSurfaceType(QSurface::OpenGLSurface);
    surface_->setFormat(QSurfaceFormat::defaultFormat());
    surface_->installEventFilter(this);
    QWidget* container = createWindowContainer(surface_, this);
    // A container that gets the focus while its window already has it passes it to the next widget.
    container->setFocusPolicy(Qt::NoFocus);
    container->setMinimumSize(80, 60);
    (new QVBoxLayout(this))->addWidget(container);
    layout()->setContentsMargins({});
    frameTimer_.setSingleShot(true);
    connect(&frameTimer_, &QTimer::timeout, this, &Viewport::renderFrame);
    movementTimer_.setInterval(15);
    connect(&movementTimer_, &QTimer::timeout, this, &Viewport::applyMovementKeys);
}

Viewport::~Viewport() {
    surface_->removeEventFilter(this);
}

void Viewport::setScene(std::shared_ptr<const Scene> scene) {
    if (scene.get() == &sceneIndex_.getScene())
        return;
    sceneIndex_ = SceneIndex(std::move(scene), &sceneIndex_);
    drawListDirty_ = true;
    scheduleFrame();
}

void Viewport::setFilter(SceneFilter filter) {
    filter_ = std::move(filter);
    drawListDirty_ = true;
    scheduleFrame();
}

void Viewport::setOverlay(Overlay overlay) {
    overlay_ = std::move(overlay);
    overlayDirty_ = true;
    scheduleFrame();
}

void Viewport::setHudImage(Qt::Alignment alignment, const QImage& image) {
    if (image.isNull())
        hudImages_.erase(alignment.toInt());
    else
        hudImages_[alignment.toInt()] = image;
    hudDirty_ = true;
    scheduleFrame();
}

void Viewport::setCamera(Camera camera) {
    camera.viewportSize = camera_.viewportSize;
    camera_ = camera;
    handleUserCameraMove();
}

void Viewport::setSideView(bool sideView) {
    if (std::exchange(isSideView_, sideView) != sideView)
        setCamera({.mode = sideView ? CameraMode::Front : CameraMode::Perspective});
}

void Viewport::frameBounds(std::vector<Aabb3f> boxes) {
    camera_.frameBounds(boxes);
    framedBounds_ = std::move(boxes);
    notifyCameraMoved();
}

void Viewport::showContextMenu(Vec2 pixel, const std::function<void(QMenu&)>& populateMenu) {
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    populateMenu(*menu);
    menu->popup(surface_->mapToGlobal(QPointF(pixel.x, pixel.y)).toPoint());
}

bool Viewport::isUpToDate() const {
    return !isVisible() || !GraphicsCapabilities::getCached().isAvailable || (renderer_ && !frameTimer_.isActive());
}

void Viewport::scheduleFrame() {
    if (!frameTimer_.isActive())
        frameTimer_.start(sinceLastFrame_.isValid() ? std::max<int>(0, 8 - sinceLastFrame_.elapsed()) : 0);
}

void Viewport::notifyCameraMoved() {
    drawListDirty_ |= drawListDependsOnCamera_;
    scheduleFrame();
    Q_EMIT cameraMoved();
}

void Viewport::renderFrame() {
    frameTimer_.stop();
    const GraphicsCapabilities& graphics = GraphicsCapabilities::getCached();
    if (!surface_->isExposed() || !graphics.isAvailable)
        return;
    QElapsedTimer timer;
    timer.start();
    if (!renderer_) {
        renderer_ = std::make_unique<Renderer>(*surface_);
        drawListDirty_ = overlayDirty_ = hudDirty_ = true;
    }
    if (std::exchange(drawListDirty_, false)) {
        DrawList list = buildDrawList(sceneIndex_, filter_, camera_, graphics.getTriangleBudget());
        stats_ = {list.countDrawCalls(), list.countTriangles(), list.proxyCount};
        drawListDependsOnCamera_ = list.dependsOnCamera;
        renderer_->setDrawList(std::move(list));
    }
    if (std::exchange(overlayDirty_, false))
        renderer_->setOverlay(overlay_);
    if (std::exchange(hudDirty_, false))
        renderer_->setHudImages(hudImages_);
    const bool isComplete = renderer_->renderFrame(camera_, filter_, sceneIndex_.getBounds(), firstPerson_);
    stats_.frameTimeMs = static_cast<double>(timer.nsecsElapsed()) / 1e6;
    sinceLastFrame_.start();
    if (!isComplete)
        scheduleFrame();
}

MovementInput Viewport::getMovementInput() const {
    const auto getAxis = [this](int negativeKey, int positiveKey) {
        return int{pressedKeys_.contains(positiveKey)} - int{pressedKeys_.contains(negativeKey)};
    };
    return {{getAxis(Qt::Key_A, Qt::Key_D), getAxis(Qt::Key_Q, Qt::Key_E), getAxis(Qt::Key_S, Qt::Key_W)},
            pressedKeys_.contains(Qt::Key_Shift),
            pressedKeys_.contains(Qt::Key_Space)};
}

bool Viewport::eventFilter(QObject* /*surface*/, QEvent* event) {
    switch (event->type()) {
    case QEvent::MouseButtonPress:
        handleMousePress(static_cast<QMouseEvent&>(*event));
        return true;
    case QEvent::MouseMove:
        handleMouseMove(static_cast<QMouseEvent&>(*event));
        return true;
    case QEvent::MouseButtonRelease:
        handleMouseRelease(static_cast<QMouseEvent&>(*event));
        return true;
    case QEvent::Wheel:
        handleWheel(static_cast<QWheelEvent&>(*event));
        return true;
    case QEvent::KeyPress:
        handleKeyPress(static_cast<QKeyEvent&>(*event));
        return true;
    case QEvent::KeyRelease:
        if (const auto& keyEvent = static_cast<QKeyEvent&>(*event); !keyEvent.isAutoRepeat())
            pressedKeys_.erase(keyEvent.key());
        return true;
    case QEvent::Resize:
        camera_.viewportSize = glm::max(Vec2(surface_->width(), surface_->height()), 1.F);
        if (framedBounds_)
            camera_.frameBounds(*framedBounds_);
        notifyCameraMoved();
        break;
    case QEvent::Expose:
        scheduleFrame();
        break;
    case QEvent::Enter:
        takeFocusFromIdleField();
        break;
    case QEvent::Leave:
        inputHandler_->handleLeave();
        break;
    case QEvent::FocusOut:
        pressedKeys_.clear();
        break;
    case QEvent::DragLeave:
        inputHandler_->handleLeave();
        return true;
    case QEvent::DragEnter:
    case QEvent::DragMove:
    case QEvent::Drop:
        handleDropEvent(static_cast<QDropEvent&>(*event));
        return true;
    case QEvent::PlatformSurface:
        // Qt 3D frees its buffers through the surface, so the renderer must be destroyed first.
        if (static_cast<QPlatformSurfaceEvent*>(event)->surfaceEventType() ==
            QPlatformSurfaceEvent::SurfaceAboutToBeDestroyed)
            renderer_.reset();
        break;
    default:
        break;
    }
    return false;
}

void Viewport::handleMousePress(const QMouseEvent& event) {
    if (pressEvent_)
        return;
    // Otherwise the last focused field would regain the focus after the next dialog.
    if (QWidget* field = window()->focusWidget(); field && field != this)
        field->clearFocus();
    surface_->requestActivate();
    pressEvent_ = makePointerEvent(event.position(), event.modifiers(), event.button());
    hasDragged_ = false;
    using DragMode = CameraController::DragMode;
    const bool leftButtonOrbits = inputHandler_->shouldOrbitOnLeftDrag();
    const auto dragMode =
        firstPerson_ ? DragMode::FreeLook : CameraController::getDragMode(*pressEvent_, leftButtonOrbits);
    if (dragMode == DragMode::None)
        inputHandler_->handlePress(*pressEvent_);
    else
        cameraController_.beginDrag(dragMode, pressEvent_->pixel);
}

void Viewport::handleMouseMove(const QMouseEvent& event) {
    const PointerEvent pointer = makePointerEvent(event.position(), event.modifiers(), event.buttons());
    if (!cameraController_.isDragging())
        return inputHandler_->handleMove(pointer);
    hasDragged_ |= pointer.exceedsDragThreshold(pressEvent_->pixel);
    if (hasDragged_) {
        cameraController_.updateDrag(pointer.pixel);
        handleUserCameraMove();
    }
}

void Viewport::handleMouseRelease(const QMouseEvent& event) {
    const PointerEvent pointer = makePointerEvent(event.position(), event.modifiers(), event.button());
    if (!pressEvent_ || pressEvent_->button != pointer.button)
        return;
    pressEvent_.reset();
    if (!cameraController_.isDragging())
        return inputHandler_->handleRelease(pointer);
    cameraController_.endDrag();
    if (!hasDragged_)
        inputHandler_->handleClick(pointer);
}

void Viewport::handleWheel(const QWheelEvent& event) {
    if (firstPerson_)
        return;
    cameraController_.zoomAtPixel(Vec2(event.position().x(), event.position().y()), event.angleDelta().y() / 120.F);
    handleUserCameraMove();
}

void Viewport::handleKeyPress(const QKeyEvent& event) {
    if (event.key() == Qt::Key_Escape)
        inputHandler_->handleEscape();
    if (isMovementKey(event) || event.key() == Qt::Key_Shift)
        pressedKeys_.insert(event.key());
    if (isMovementKey(event) && !movementTimer_.isActive()) {
        movementTimer_.start();
        sinceLastMovement_.start();
    }
}

void Viewport::takeFocusFromIdleField() {
    const QWidget* focus = QApplication::focusWidget();
    const auto* field = qobject_cast<const QLineEdit*>(focus);
    if (focus != nullptr && field == nullptr)
        field = focus->findChild<QLineEdit*>(QString(), Qt::FindDirectChildrenOnly);
    if (!inputHandler_->shouldOrbitOnLeftDrag() && isActiveWindow() && field != nullptr && !field->isModified() &&
        !field->hasSelectedText())
        setFocus();
}

void Viewport::handleDropEvent(QDropEvent& event) {
    const PointerEvent pointer = makePointerEvent(event.position(), event.modifiers(), {});
    const bool accepted = inputHandler_->handleDragOver(*event.mimeData(), pointer);
    event.setAccepted(accepted || event.mimeData()->hasUrls());
    if (event.type() != QEvent::Drop)
        return;
    if (accepted)
        inputHandler_->handleDrop(*event.mimeData(), pointer);
    else // The main window handles file drops. sendEvent() would route the drop back to this window.
        static_cast<QObject*>(window())->event(&event);
}

PointerEvent Viewport::makePointerEvent(QPointF position, Qt::KeyboardModifiers modifiers,
                                        Qt::MouseButtons buttons) const {
    return {camera_,
            Vec2(position.x(), position.y()),
            toPointerButton(buttons),
            modifiers.testFlag(Qt::ShiftModifier),
            modifiers.testFlag(Qt::ControlModifier),
            modifiers.testFlag(Qt::AltModifier)};
}

void Viewport::applyMovementKeys() {
    const MovementInput movement = getMovementInput();
    if (firstPerson_ || movement.direction == Vec3(0))
        return movementTimer_.stop();
    cameraController_.moveCamera(movement.direction * (movement.fast ? 3.F : 1.F),
                                 std::min(0.1F, static_cast<float>(sinceLastMovement_.restart()) / 1000));
    handleUserCameraMove();
}

void Viewport::handleUserCameraMove() {
    framedBounds_.reset();
    notifyCameraMoved();
}

} // namespace warren
