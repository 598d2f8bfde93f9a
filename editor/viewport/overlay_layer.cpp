#include "editor/viewport/overlay_layer.h"

#include <QPainter>

#include <map>

namespace warren {

using namespace Qt3DRender;

OverlayLayer::OverlayLayer(Qt3DCore::QEntity* entity, QShaderProgram* shader, DepthMode depth, CoordinateSpace space)
    : buffer_(new Qt3DCore::QBuffer(entity)), atlas_(makeTexture(entity)) {
    auto* cull = new QCullFace;
    cull->setMode(QCullFace::NoCulling);
    auto* depthTest = new QDepthTest;
    depthTest->setDepthFunction(depth == DepthMode::Tested ? QDepthTest::LessOrEqual : QDepthTest::Always);
    auto* blend = new QBlendEquationArguments;
    blend->setSourceRgb(QBlendEquationArguments::SourceAlpha);
    blend->setDestinationRgb(QBlendEquationArguments::OneMinusSourceAlpha);
    blend->setSourceAlpha(QBlendEquationArguments::Zero);
    blend->setDestinationAlpha(QBlendEquationArguments::One);
    auto* material = new QMaterial;
    material->setEffect(makeEffect(shader, {cull, depthTest, blend, new QBlendEquation, new QNoDepthMask}, material));
    material->addParameter(new QParameter("image", atlas_));
    material->addParameter(new QParameter("isScreenSpace", space == CoordinateSpace::Screen ? 1.F : 0.F));
    renderer_ = addGeometryRenderer(*entity, material);
    addVertexAttributes(*renderer_->geometry(), buffer_,
                        {{"position", 3}, {"otherEnd", 3}, {"pixelOffset", 2}, {"uv", 2}, {"colour", 4}});
    // Qt 3D compiles a shader on first use, so the layer always contains at least a degenerate triangle.
    setMesh({});
}

void OverlayLayer::setMesh(const OverlayMesh& mesh) {
    static const std::vector<OverlayVertex> degenerateTriangle(3);
    const auto& vertices = mesh.vertices.empty() ? degenerateTriangle : mesh.vertices;
    buffer_->setData(toByteArray(vertices));
    renderer_->setVertexCount(static_cast<int>(vertices.size()));
}

void OverlayLayer::setSprites(const std::vector<OverlaySprite>& sprites) {
    int width = 512;
    for (const OverlaySprite& sprite : sprites)
        width = std::max(width, sprite.image.width());
    std::map<qint64, QRect> atlasRects;
    std::vector<qint64> keys;
    QRect lastRect(0, 0, 0, 0);
    int height = 1;
    for (const OverlaySprite& sprite : sprites) {
        if (atlasRects.contains(sprite.image.cacheKey()))
            continue;
        const bool fitsInRow = lastRect.x() + lastRect.width() + sprite.image.width() <= width;
        lastRect = QRect(fitsInRow ? QPoint(lastRect.x() + lastRect.width(), lastRect.y()) : QPoint(0, height),
                         sprite.image.size());
        height = std::max(height, lastRect.y() + lastRect.height());
        keys.push_back(sprite.image.cacheKey());
        atlasRects[keys.back()] = lastRect;
    }
    if (keys != atlasImageKeys_) {
        atlasImageKeys_ = keys;
        QImage atlas(width, height, QImage::Format_ARGB32_Premultiplied);
        atlas.fill(Qt::transparent);
        QPainter painter(&atlas);
        painter.setCompositionMode(QPainter::CompositionMode_Source);
        for (const OverlaySprite& sprite : sprites)
            painter.drawImage(atlasRects[sprite.image.cacheKey()], sprite.image);
        painter.end();
        uploadTexture(*atlas_, atlas);
    }

    OverlayMesh mesh;
    for (const OverlaySprite& sprite : sprites) {
        const QRect rect = atlasRects[sprite.image.cacheKey()];
        const Vec2 size(rect.width(), rect.height());
        const auto makeVertex = [&](Vec2 fraction) {
            const Vec2 offset =
                (fraction * size - glm::floor(size / 2.F)) / static_cast<float>(sprite.image.devicePixelRatio());
            const Vec2 uv = (Vec2(rect.x(), rect.y()) + fraction * size) / Vec2(width, height);
            return OverlayVertex{sprite.position, sprite.position, sprite.pixelOffset + Vec2(offset.x, -offset.y), uv};
        };
        mesh.addQuad({makeVertex({0, 0}), makeVertex({1, 0}), makeVertex({1, 1}), makeVertex({0, 1})});
    }
    setMesh(mesh);
}

} // namespace warren
