#pragma once

#include "editor/viewport/hud_images.h"
#include "editor/viewport/overlay_layer.h"
#include "editor/viewport/scene_layer.h"

#include <QWindow>

namespace warren {

struct GraphicsCapabilities {
    bool isAvailable = false;
    /// True for a CPU rasteriser, which blocks the UI thread.
    bool isSoftware = false;

    /// Probes OpenGL on the first call, which also sets the default surface format for later windows.
    static const GraphicsCapabilities& getCached();
    std::size_t getTriangleBudget() const { return isSoftware ? 100'000 : 12'000'000; }
};

/// Renders to a window with Qt 3D, one frame per call.
class Renderer {
public:
    explicit Renderer(QWindow& window);

    void setDrawList(DrawList list);
    void setOverlay(const Overlay& overlay);
    void setHudImages(const HudImages& images);
    /// Returns false if the frame is incomplete and another is required.
    bool renderFrame(const Camera& camera, const SceneFilter& filter, const Aabb3f& bounds, bool firstPerson);

private:
    using DepthMode = OverlayLayer::DepthMode;

    /// Returns an entity whose children are drawn after those of all previous passes.
    Qt3DCore::QEntity* addPass(bool clearsBuffers = false);
    void setUniform(const char* name, const QVariant& value);

    QWindow& window_;
    Qt3DCore::QAspectEngine engine_;
    Qt3DCore::QEntity* root_ = new Qt3DCore::QEntity;
    Qt3DRender::QRenderSurfaceSelector* surfaceSelector_ = new Qt3DRender::QRenderSurfaceSelector;
    Qt3DRender::QRenderPassFilter* renderPassFilter_ =
        new Qt3DRender::QRenderPassFilter(new Qt3DRender::QViewport(surfaceSelector_));
    std::map<std::string_view, Qt3DRender::QParameter*> parameters_;
    Qt3DRender::QShaderProgram* overlayShader_ = loadShader("overlay", root_);
    Qt3DRender::QClearBuffers* clearBuffers_ = nullptr;
    bool hasSky_ = false;
    SceneLayer sceneLayer_{addPass(true)};
    OverlayLayer depthTestedLayer_{addPass(), overlayShader_, DepthMode::Tested};
    OverlayLayer onTopLayer_{addPass(), overlayShader_, DepthMode::Ignored};
    OverlayLayer labelLayer_{addPass(), overlayShader_, DepthMode::Ignored};
    OverlayLayer hudLayer_{addPass(), overlayShader_, DepthMode::Ignored, OverlayLayer::CoordinateSpace::Screen};
    std::map<std::pair<std::string, QRgb>, QImage> labelImages_;
    int frameCount_ = 0;
};

} // namespace warren
