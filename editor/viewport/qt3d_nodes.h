#pragma once

#include "core/geometry/geometry.h"

#include <QImage>
#include <Qt3DCore/QAspectEngine>
#include <Qt3DCore/QAttribute>
#include <Qt3DCore/QBuffer>
#include <Qt3DCore/QEntity>
#include <Qt3DCore/QGeometry>
#include <Qt3DRender/QAbstractTexture>
#include <Qt3DRender/QBlendEquation>
#include <Qt3DRender/QBlendEquationArguments>
#include <Qt3DRender/QClearBuffers>
#include <Qt3DRender/QClipPlane>
#include <Qt3DRender/QCullFace>
#include <Qt3DRender/QDepthTest>
#include <Qt3DRender/QEffect>
#include <Qt3DRender/QFrontFace>
#include <Qt3DRender/QGeometryRenderer>
#include <Qt3DRender/QGraphicsApiFilter>
#include <Qt3DRender/QLayer>
#include <Qt3DRender/QLayerFilter>
#include <Qt3DRender/QMaterial>
#include <Qt3DRender/QNoDepthMask>
#include <Qt3DRender/QParameter>
#include <Qt3DRender/QRenderAspect>
#include <Qt3DRender/QRenderPass>
#include <Qt3DRender/QRenderPassFilter>
#include <Qt3DRender/QRenderSettings>
#include <Qt3DRender/QRenderSurfaceSelector>
#include <Qt3DRender/QShaderProgram>
#include <Qt3DRender/QTechnique>
#include <Qt3DRender/QTexture>
#include <Qt3DRender/QTextureImageDataGenerator>
#include <Qt3DRender/QTextureWrapMode>
#include <Qt3DRender/QViewport>

// Factory functions for the Qt 3D nodes that the layers share. Only editor/viewport may include this header.
namespace warren {

template <class Item>
QByteArray toByteArray(const std::vector<Item>& items) {
    return {reinterpret_cast<const char*>(items.data()), static_cast<qsizetype>(items.size() * sizeof(Item))};
}

/// A vertex attribute of one to four floats.
struct VertexAttribute {
    const char* name;
    int componentCount;
};

/// Binds the attributes, which are interleaved in `buffer` in the given order.
void addVertexAttributes(Qt3DCore::QGeometry& geometry, Qt3DCore::QBuffer* buffer,
                         std::initializer_list<VertexAttribute> descriptors, bool perInstance = false);
Qt3DRender::QGeometryRenderer* addGeometryRenderer(Qt3DCore::QEntity& entity, Qt3DRender::QMaterial* material);

/// Loads resources/shaders/`name`.vert and `name`.frag.
Qt3DRender::QShaderProgram* loadShader(const QString& name, Qt3DCore::QNode* parent);
Qt3DRender::QEffect* makeEffect(Qt3DRender::QShaderProgram* shader,
                                std::initializer_list<Qt3DRender::QRenderState*> states, Qt3DCore::QNode* parent);

/// Creates a texture whose content uploadTexture() can replace.
Qt3DRender::QAbstractTexture* makeTexture(Qt3DCore::QNode* parent);
void uploadTexture(Qt3DRender::QAbstractTexture& texture, const QImage& image);
/// Uploads RGBA32F texels in rows of `width`.
void uploadTexture(Qt3DRender::QAbstractTexture& texture, std::vector<Vec4> texels, int width);

} // namespace warren
