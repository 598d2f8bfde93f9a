#include "editor/viewport/scene_layer.h"

#include <QElapsedTimer>

#include <set>

namespace warren {
namespace {

using namespace Qt3DRender;

/// Must match scene.frag.
constexpr int lightTextureWidth = 256;
constexpr int uploadBudgetMilliseconds = 12;

/// The number of unused batches that stay cached for the next seed or floor.
constexpr std::size_t maxCachedBatches = 250;
/// Qt 3D's cost is quadratic in the number of nodes deleted in one frame.
constexpr std::size_t maxDeletionsPerUpdate = 80;

struct GpuVertex {
    Vec3 position;
    Vec3 normal;
    Vec2 uv;
    Vec3 colour;
    Vec3 emissive;
};

Qt3DCore::QBuffer* makeBuffer(const QByteArray& bytes, Qt3DCore::QNode* parent) {
    auto* buffer = new Qt3DCore::QBuffer(parent);
    buffer->setData(bytes);
    return buffer;
}

/// Returns a white texture if `texture` is null.
QAbstractTexture* decodeTexture(const Texture* texture, Qt3DCore::QNode* parent) {
    QAbstractTexture* node = makeTexture(parent);
    if (const QImage image = texture ? QImage::fromData(QByteArrayView(texture->bytes)) : QImage(); !image.isNull()) {
        uploadTexture(*node, image);
        node->setGenerateMipMaps(!texture->nearestFilter);
        node->setMinificationFilter(texture->nearestFilter ? QAbstractTexture::Nearest
                                                           : QAbstractTexture::LinearMipMapNearest);
        node->setMagnificationFilter(texture->nearestFilter ? QAbstractTexture::Nearest : QAbstractTexture::Linear);
        node->setWrapMode(QTextureWrapMode(QTextureWrapMode::Repeat));
    }
    return node;
}

} // namespace

SceneLayer::SceneLayer(Qt3DCore::QEntity* root) : root_(root), lightTexture_(makeTexture(root)) {
    uploadTexture(*lightTexture_, {}, lightTextureWidth);
    QShaderProgram* shader = loadShader("scene", root);
    for (const bool doubleSided : {false, true})
        for (const bool mirrored : {false, true}) {
            auto* cull = new QCullFace;
            cull->setMode(doubleSided ? QCullFace::NoCulling : QCullFace::Back);
            auto* winding = new QFrontFace;
            winding->setDirection(mirrored ? QFrontFace::ClockWise : QFrontFace::CounterClockWise);
            auto* depthTest = new QDepthTest;
            depthTest->setDepthFunction(QDepthTest::Less);
            auto* frontClipPlane = new QClipPlane;
            frontClipPlane->setPlaneIndex(1);
            QEffect* effect = makeEffect(shader, {cull, winding, depthTest, new QClipPlane, frontClipPlane}, root);
            effect->addParameter(new QParameter("lights", lightTexture_));
            effects_[doubleSided][mirrored] = effect;
        }
}

void SceneLayer::setDrawList(DrawList list) {
    drawList_ = std::move(list);
    isUploadComplete_ = false;
}

bool SceneLayer::uploadPendingBatches() {
    if (isUploadComplete_)
        return true;
    if (lights_ != drawList_.lights) {
        lights_ = drawList_.lights;
        uploadTexture(*lightTexture_, lights_, lightTextureWidth);
    }
    QElapsedTimer timer;
    timer.start();
    isUploadComplete_ = true;
    for (const DrawBatch& source : drawList_.batches) {
        const CacheKey<Mesh> key{source.mesh, source.mirrored};
        auto match = batches_.find(key);
        if (match == batches_.end()) {
            if (timer.elapsed() > uploadBudgetMilliseconds) {
                isUploadComplete_ = false;
                continue;
            }
            match = batches_.emplace(key, makeBatch(source)).first;
        }
        Batch& batch = match->second;
        if (batch.instances == source.instances)
            continue;
        batch.instances = source.instances;
        batch.buffer->setData(toByteArray(batch.instances));
        batch.entity->setEnabled(true);
        for (QGeometryRenderer* renderer : batch.renderers)
            renderer->setInstanceCount(static_cast<int>(batch.instances.size()));
    }
    evictUnusedNodes();
    return isUploadComplete_;
}

SceneLayer::Batch SceneLayer::makeBatch(const DrawBatch& source) {
    Batch batch{new Qt3DCore::QEntity};
    batch.buffer = new Qt3DCore::QBuffer(batch.entity);
    for (const auto& parts : groupMeshParts(*source.mesh)) {
        std::vector<GpuVertex> vertices;
        std::vector<std::uint32_t> indices;
        for (const MeshPart* part : parts) {
            for (const std::uint32_t index : part->indices)
                indices.push_back(index + vertices.size());
            for (const auto& [position, normal, uv, colour] : part->vertices)
                vertices.push_back({position, normal, uv, colour * part->material->colour, part->material->emissive});
        }
        auto* entity = new Qt3DCore::QEntity(batch.entity);
        QGeometryRenderer* renderer =
            addGeometryRenderer(*entity, getOrCreateMaterial(*parts.front()->material, source.mirrored));
        addVertexAttributes(*renderer->geometry(), makeBuffer(toByteArray(vertices), entity),
                            {{"position", 3}, {"normal", 3}, {"uv", 2}, {"colour", 3}, {"emissive", 3}});
        addVertexAttributes(*renderer->geometry(), batch.buffer,
                            {{"rowX", 4}, {"rowY", 4}, {"rowZ", 4}, {"tint", 4}, {"lightSpan", 2}}, true);
        auto* indexAttribute = new Qt3DCore::QAttribute(makeBuffer(toByteArray(indices), entity),
                                                        Qt3DCore::QAttribute::UnsignedInt, 1, indices.size());
        indexAttribute->setAttributeType(Qt3DCore::QAttribute::IndexAttribute);
        renderer->geometry()->addAttribute(indexAttribute);
        renderer->setVertexCount(static_cast<int>(indices.size()));
        batch.renderers.push_back(renderer);
    }
    batch.entity->setParent(root_);
    return batch;
}

QMaterial* SceneLayer::getOrCreateMaterial(const Material& material, bool mirrored) {
    TextureMaterials& entry = material.texture ? materialCache_[{material.texture}] : untextured_;
    if (entry.texture == nullptr)
        entry.texture = decodeTexture(material.texture.get(), root_);
    QMaterial*& node = entry.materials[material.doubleSided][mirrored];
    if (node == nullptr) {
        node = new QMaterial(entry.texture);
        node->setEffect(effects_[material.doubleSided][mirrored]);
        node->addParameter(new QParameter("image", entry.texture));
    }
    return node;
}

void SceneLayer::evictUnusedNodes() {
    std::set<CacheKey<Mesh>> usedKeys;
    for (const DrawBatch& source : drawList_.batches)
        usedKeys.insert({source.mesh, source.mirrored});
    std::size_t cachedCount = 0;
    std::size_t evictableCount = 0;
    for (auto iterator = batches_.begin(); iterator != batches_.end();) {
        Batch& batch = iterator->second;
        const bool unused = !usedKeys.contains(iterator->first);
        if (unused) {
            batch.instances.clear();
            batch.entity->setEnabled(false);
        }
        const bool isEvictable = unused && (iterator->first.source.expired() || ++cachedCount > maxCachedBatches);
        const bool shouldDelete = isEvictable && ++evictableCount <= maxDeletionsPerUpdate;
        if (shouldDelete)
            delete batch.entity;
        iterator = shouldDelete ? batches_.erase(iterator) : std::next(iterator);
    }
    if (evictableCount > maxDeletionsPerUpdate) {
        isUploadComplete_ = false;
        return;
    }
    std::erase_if(materialCache_, [](const auto& entry) {
        const bool expired = entry.first.source.expired();
        if (expired)
            delete entry.second.texture;
        return expired;
    });
}

} // namespace warren
