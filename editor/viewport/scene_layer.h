#pragma once

#include "core/scene/view/draw_list.h"
#include "editor/viewport/qt3d_nodes.h"

#include <map>

namespace warren {

/// Maintains one instanced entity per group of mesh parts in a draw list.
class SceneLayer {
public:
    explicit SceneLayer(Qt3DCore::QEntity* root);

    void setDrawList(DrawList list);
    /// Uploads part of the draw list, within a time budget that keeps the UI responsive. Returns true when complete.
    bool uploadPendingBatches();

private:
    /// A cached node is evicted once its `source` has expired.
    template <class Source>
    struct CacheKey {
        std::weak_ptr<const Source> source;
        bool mirrored = false;
        bool operator<(const CacheKey& rhs) const {
            return mirrored != rhs.mirrored ? rhs.mirrored : source.owner_before(rhs.source);
        }
    };

    struct Batch {
        Qt3DCore::QEntity* entity = nullptr;
        Qt3DCore::QBuffer* buffer = nullptr;
        std::vector<Qt3DRender::QGeometryRenderer*> renderers;
        std::vector<GpuInstance> instances;
    };

    /// A texture node, which owns one material per effect that uses it.
    struct TextureMaterials {
        Qt3DRender::QAbstractTexture* texture = nullptr;
        std::array<std::array<Qt3DRender::QMaterial*, 2>, 2> materials{};
    };

    Batch makeBatch(const DrawBatch& source);
    Qt3DRender::QMaterial* getOrCreateMaterial(const Material& material, bool mirrored);
    void evictUnusedNodes();

    Qt3DCore::QEntity* root_;
    /// Indexed by [doubleSided][mirrored].
    std::array<std::array<Qt3DRender::QEffect*, 2>, 2> effects_{};
    Qt3DRender::QAbstractTexture* lightTexture_;
    std::vector<Vec4> lights_;
    DrawList drawList_;
    bool isUploadComplete_ = true;
    std::map<CacheKey<Mesh>, Batch> batches_;
    std::map<CacheKey<Texture>, TextureMaterials> materialCache_;
    TextureMaterials untextured_;
};

} // namespace warren
