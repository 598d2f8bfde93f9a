#include "editor/viewport/renderer.h"

#include <QMatrix4x4>
#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <QOpenGLFunctions>
#include <QVector2D>
#include <QVector3D>

#include <utility>

namespace warren {
namespace {

using namespace Qt3DRender;

const QColor viewportBackground(22, 25, 31);
/// Qt 3D requires this many frames before its output is complete.
constexpr int warmUpFrameCount = 3;

GraphicsCapabilities probeGraphics() {
    QSurfaceFormat format;
    format.setVersion(3, 3);
    format.setProfile(QSurfaceFormat::CoreProfile);
    format.setDepthBufferSize(24);
    QOffscreenSurface surface;
    surface.setFormat(format);
    surface.create();
    QOpenGLContext context;
    context.setFormat(format);
    if (!context.create() || context.format().version() < format.version() || !context.makeCurrent(&surface))
        return {};
    const QByteArray rendererName(reinterpret_cast<const char*>(context.functions()->glGetString(GL_RENDERER)));
    const bool isSoftware =
        rendererName.contains("llvmpipe") || rendererName.contains("softpipe") || rendererName.contains("SwiftShader");
    // Multisampling doubles the frame time of a CPU rasteriser.
    format.setSamples(isSoftware ? qEnvironmentVariableIntValue("WARREN_SAMPLES") : 4);
    // Frames are rendered on the UI thread, which must not block on vsync.
    format.setSwapInterval(0);
    QSurfaceFormat::setDefaultFormat(format);
    return {true, isSoftware};
}

} // namespace

const GraphicsCapabilities& GraphicsCapabilities::getCached() {
    static const GraphicsCapabilities capabilities = probeGraphics();
    return capabilities;
}

Renderer::Renderer(QWindow& window) : window_(window) {
    surfaceSelector_->setSurface(&window);
    auto* settings = new QRenderSettings;
    settings->setRenderPolicy(QRenderSettings::Always);
    settings->setActiveFrameGraph(surfaceSelector_);
    root_->addComponent(settings);
    engine_.setRunMode(Qt3DCore::QAspectEngine::Manual);
    engine_.registerAspect(new QRenderAspect);
    engine_.setRootEntity(Qt3DCore::QEntityPtr(root_));
}

Qt3DCore::QEntity* Renderer::addPass(bool clearsBuffers) {
    auto* entity = new Qt3DCore::QEntity(root_);
    auto* layer = new QLayer;
    layer->setRecursive(true);
    entity->addComponent(layer);
    auto* filter = new QLayerFilter(renderPassFilter_);
    filter->addLayer(layer);
    if (clearsBuffers) {
        clearBuffers_ = new QClearBuffers(filter);
        clearBuffers_->setBuffers(QClearBuffers::ColorDepthBuffer);
        clearBuffers_->setClearColor(viewportBackground);
    }
    return entity;
}

void Renderer::setUniform(const char* name, const QVariant& value) {
    QParameter*& parameter = parameters_[name];
    if (parameter == nullptr)
        renderPassFilter_->addParameter(parameter = new QParameter(name, value));
    parameter->setValue(value);
}

void Renderer::setDrawList(DrawList list) {
    hasSky_ = list.skyColour.has_value();
    clearBuffers_->setClearColor(list.skyColour ? toQColor(toOverlayColour(*list.skyColour)) : viewportBackground);
    sceneLayer_.setDrawList(std::move(list));
}

void Renderer::setOverlay(const Overlay& overlay) {
    depthTestedLayer_.setMesh(overlay.depthTested);
    onTopLayer_.setMesh(overlay.onTop);
    auto previousImages = std::exchange(labelImages_, {});
    std::vector<OverlaySprite> sprites;
    for (const OverlayLabel& label : overlay.labels) {
        const std::pair key(label.text, toQColor(label.colour).rgb());
        QImage& image = previousImages[key];
        if (image.isNull())
            image = renderLabelImage(QString::fromStdString(label.text), label.colour, 240);
        labelImages_[key] = image;
        sprites.push_back({image, label.position, {0, 19}});
    }
    labelLayer_.setSprites(sprites);
}

void Renderer::setHudImages(const HudImages& images) {
    std::vector<OverlaySprite> sprites;
    for (const auto& [alignment, image] : images) {
        const auto getAnchorSign = [&](int negativeFlag, int positiveFlag) {
            return int{(alignment & positiveFlag) != 0} - int{(alignment & negativeFlag) != 0};
        };
        const Vec2 anchor(getAnchorSign(Qt::AlignLeft, Qt::AlignRight), getAnchorSign(Qt::AlignBottom, Qt::AlignTop));
        const Vec2 size(image.deviceIndependentSize().width(), image.deviceIndependentSize().height());
        sprites.push_back({image, Vec3(anchor, 0), -anchor * (glm::floor(size / 2.F) + 8.F)});
    }
    hudLayer_.setSprites(sprites);
}

bool Renderer::renderFrame(const Camera& camera, const SceneFilter& filter, const Aabb3f& bounds, bool firstPerson) {
    const Mat4 matrix = camera.getViewProjection();
    const Vec3 cameraPosition = camera.getPosition();
    setUniform("worldToClip", QMatrix4x4(&matrix[0][0]).transposed());
    setUniform("cameraPosition", QVector3D(cameraPosition.x, cameraPosition.y, cameraPosition.z));
    setUniform("viewportSize", QVector2D(camera.viewportSize.x, camera.viewportSize.y));
    setUniform("isOrthographic", camera.isOrthographic() ? 1.F : 0.F);
    setUniform("clipHeight", std::min(filter.clipHeight, 1e6F));
    setUniform("clipDepth", std::min(filter.clipDepth, 1e6F));
    setUniform("dimBelow", std::max(filter.dimBelowHeight, -1e6F));
    const QColor background = clearBuffers_->clearColor();
    setUniform("backgroundColour", QVector3D(background.redF(), background.greenF(), background.blueF()));
    setUniform("fog", camera.isOrthographic() ? QVector2D(0, 0)
                      : firstPerson           ? QVector2D(6, hasSky_ ? 1.F / 350 : 1.F / 70)
                                              : QVector2D(camera.distance, 0.3F / (camera.distance + 20)));
    const float minY = std::max(bounds.min.y, filter.dimBelowHeight);
    const float heightRange = std::max(3.F, std::min(bounds.max.y, filter.clipHeight) - minY);
    setUniform("heightShading",
               firstPerson || bounds.isEmpty() ? QVector2D(-1e5F, 1) : QVector2D(minY, 0.55F / heightRange));
    setUniform("lightScale", firstPerson && !hasSky_ ? 0.7F : 1.F);
    surfaceSelector_->setSurfacePixelRatio(static_cast<float>(window_.devicePixelRatio()));
    const bool isComplete = sceneLayer_.uploadPendingBatches();
    engine_.processFrame();
    return ++frameCount_ >= warmUpFrameCount && isComplete;
}

} // namespace warren
