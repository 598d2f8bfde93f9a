#pragma once

#include "core/scene/view/overlay.h"
#include "editor/viewport/qt3d_nodes.h"

namespace warren {

/// A billboard image of constant screen size.
struct OverlaySprite {
    QImage image;
    Vec3 position{0};
    /// From `position` to the image's centre, in pixels right and up.
    Vec2 pixelOffset{0};
};

/// Draws one OverlayMesh, or one set of sprites, in one draw call.
class OverlayLayer {
public:
    enum class DepthMode : std::uint8_t { Tested, Ignored };
    /// Screen coordinates range from -1 to 1, rightwards and upwards.
    enum class CoordinateSpace : std::uint8_t { World, Screen };

    OverlayLayer(Qt3DCore::QEntity* entity, Qt3DRender::QShaderProgram* shader, DepthMode depth,
                 CoordinateSpace space = CoordinateSpace::World);

    void setMesh(const OverlayMesh& mesh);
    void setSprites(const std::vector<OverlaySprite>& sprites);

private:
    Qt3DCore::QBuffer* buffer_;
    Qt3DRender::QAbstractTexture* atlas_;
    Qt3DRender::QGeometryRenderer* renderer_ = nullptr;
    /// QImage::cacheKey() of each image in the atlas.
    std::vector<qint64> atlasImageKeys_;
};

} // namespace warren
