#include "editor/viewport/qt3d_nodes.h"

#include <QFile>

namespace warren {
namespace {

using namespace Qt3DRender;

class TextureDataGenerator : public QTextureImageDataGenerator {
public:
    explicit TextureDataGenerator(QTextureImageDataPtr texels) : texels_(std::move(texels)) {}

    QTextureImageDataPtr operator()() override { return texels_; }
    bool operator==(const QTextureImageDataGenerator& rhs) const override { return &rhs == this; }
    qintptr id() const override { return Qt3DCore::functorTypeId<TextureDataGenerator>(); }

private:
    QTextureImageDataPtr texels_;
};

class MemoryTextureImage : public QAbstractTextureImage {
public:
    void setTexels(const QTextureImageDataPtr& texels) {
        generator_ = QSharedPointer<TextureDataGenerator>::create(texels);
        notifyDataGeneratorChanged();
    }

private:
    QTextureImageDataGeneratorPtr dataGenerator() const override { return generator_; }

    QTextureImageDataGeneratorPtr generator_;
};

void setTexels(QAbstractTexture& texture, const QTextureImageDataPtr& texels) {
    texture.setFormat(static_cast<QAbstractTexture::TextureFormat>(texels->format()));
    texture.setSize(texels->width(), texels->height());
    static_cast<MemoryTextureImage*>(texture.textureImages().front())->setTexels(texels);
}

QByteArray readShaderSource(const QString& file) {
    QFile source(":/shaders/" + file);
    source.open(QIODevice::ReadOnly);
    return source.readAll();
}

} // namespace

void addVertexAttributes(Qt3DCore::QGeometry& geometry, Qt3DCore::QBuffer* buffer,
                         std::initializer_list<VertexAttribute> descriptors, bool perInstance) {
    uint stride = 0;
    for (const VertexAttribute& descriptor : descriptors)
        stride += descriptor.componentCount * sizeof(float);
    uint offset = 0;
    for (const VertexAttribute& descriptor : descriptors) {
        auto* attribute = new Qt3DCore::QAttribute(buffer, descriptor.name, Qt3DCore::QAttribute::Float,
                                                   descriptor.componentCount, 0, offset, stride);
        attribute->setDivisor(perInstance ? 1 : 0);
        geometry.addAttribute(attribute);
        // The bounding volume is unused, but Qt 3D warns if a geometry has none.
        if (offset == 0 && !perInstance)
            geometry.setBoundingVolumePositionAttribute(attribute);
        offset += descriptor.componentCount * sizeof(float);
    }
}

QGeometryRenderer* addGeometryRenderer(Qt3DCore::QEntity& entity, QMaterial* material) {
    auto* renderer = new QGeometryRenderer;
    renderer->setGeometry(new Qt3DCore::QGeometry);
    entity.addComponent(renderer);
    entity.addComponent(material);
    return renderer;
}

QShaderProgram* loadShader(const QString& name, Qt3DCore::QNode* parent) {
    auto* shader = new QShaderProgram(parent);
    shader->setVertexShaderCode(readShaderSource(name + ".vert"));
    shader->setFragmentShaderCode(readShaderSource(name + ".frag"));
    return shader;
}

QEffect* makeEffect(QShaderProgram* shader, std::initializer_list<QRenderState*> states, Qt3DCore::QNode* parent) {
    auto* pass = new QRenderPass;
    pass->setShaderProgram(shader);
    for (QRenderState* state : states)
        pass->addRenderState(state);
    auto* technique = new QTechnique;
    technique->graphicsApiFilter()->setApi(QGraphicsApiFilter::OpenGL);
    technique->graphicsApiFilter()->setProfile(QGraphicsApiFilter::CoreProfile);
    technique->graphicsApiFilter()->setMajorVersion(3);
    technique->graphicsApiFilter()->setMinorVersion(3);
    technique->addRenderPass(pass);
    auto* effect = new QEffect(parent);
    effect->addTechnique(technique);
    return effect;
}

QAbstractTexture* makeTexture(Qt3DCore::QNode* parent) {
    auto* texture = new QTexture2D(parent);
    texture->addTextureImage(new MemoryTextureImage);
    QImage white(1, 1, QImage::Format_RGBA8888);
    white.fill(Qt::white);
    uploadTexture(*texture, white);
    return texture;
}

void uploadTexture(QAbstractTexture& texture, const QImage& image) {
    const auto texels = QTextureImageDataPtr::create();
    texels->setImage(image);
    setTexels(texture, texels);
}

void uploadTexture(QAbstractTexture& texture, std::vector<Vec4> texels, int width) {
    const int height = static_cast<int>(texels.size()) / width + 1;
    texels.resize(static_cast<std::size_t>(width) * height, Vec4(0));
    const auto data = QTextureImageDataPtr::create();
    data->setTarget(QOpenGLTexture::Target2D);
    data->setFormat(QOpenGLTexture::RGBA32F);
    data->setPixelFormat(QOpenGLTexture::RGBA);
    data->setPixelType(QOpenGLTexture::Float32);
    data->setWidth(width);
    data->setHeight(height);
    data->setDepth(1);
    data->setFaces(1);
    data->setLayers(1);
    data->setMipLevels(1);
    data->setData(toByteArray(texels), sizeof(Vec4), false);
    setTexels(texture, data);
}

} // namespace warren
