#include "core/base/diagnostic.h"
#include "core/formats/mesh/model_tree.h"
#include "core/io/file_links.h"

#include <assimp/DefaultIOSystem.h>
#include <assimp/Importer.hpp>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <glm/gtc/type_ptr.hpp>

#include <span>

namespace warren {
namespace {

/// Records every path that assimp requests, such as an OBJ's .mtl, as a dependency. Opens only regular files.
class RecordingIoSystem : public Assimp::DefaultIOSystem {
public:
    explicit RecordingIoSystem(DependencyResolver& resolver) : resolver_(resolver) {}

    bool Exists(const char* name) const override {
        resolver_.addDependency(pathToUtf8(absolute(pathFromUtf8(name))));
        std::error_code ignored;
        return is_regular_file(pathFromUtf8(name), ignored);
    }
    Assimp::IOStream* Open(const char* name, const char* /*mode*/) override {
        return Exists(name) ? DefaultIOSystem::Open(name, "rb") : nullptr;
    }

private:
    DependencyResolver& resolver_;
};

std::shared_ptr<const Material> convertMaterial(const aiScene& scene, const aiMaterial& source,
                                                DependencyResolver& resolver) {
    Material material{source.GetName().C_Str()};
    aiString texturePath;
    aiColor4D colour{1};
    if (source.Get(AI_MATKEY_TEXTURE_DIFFUSE(0), texturePath) != AI_SUCCESS) {
        source.Get(AI_MATKEY_COLOR_DIFFUSE, colour);
    } else if (const aiTexture* embedded = scene.GetEmbeddedTexture(texturePath.C_Str());
               embedded && embedded->mHeight == 0) {
        material.texture = resolver.decodeImage(texturePath.C_Str(),
                                                {reinterpret_cast<const char*>(embedded->pcData), embedded->mWidth});
    } else {
        material.texture = resolver.loadImage(texturePath.C_Str());
    }
    material.colour = {colour.r, colour.g, colour.b, 1};
    return std::make_shared<const Material>(std::move(material));
}

std::shared_ptr<const MeshPart> convertMesh(const aiMesh& mesh, std::shared_ptr<const Material> material) {
    MeshPart part{std::move(material)};
    for (unsigned index = 0; index < mesh.mNumVertices; ++index) {
        Vertex& vertex = part.vertices.emplace_back(Vertex{glm::make_vec3(&mesh.mVertices[index].x)});
        if (mesh.HasNormals())
            vertex.normal = glm::make_vec3(&mesh.mNormals[index].x);
        if (mesh.HasTextureCoords(0))
            vertex.uv = {mesh.mTextureCoords[0][index].x, 1 - mesh.mTextureCoords[0][index].y};
        if (mesh.HasVertexColors(0))
            vertex.colour = glm::make_vec4(&mesh.mColors[0][index].r);
    }
    for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces))
        if (face.mNumIndices == 3)
            part.indices.insert(part.indices.end(), face.mIndices, face.mIndices + 3);
    if (!mesh.HasNormals() || part.indices.empty())
        applyFlatShading(part);
    return std::make_shared<const MeshPart>(std::move(part));
}

ModelNode convertNode(const aiNode& source, const std::vector<std::shared_ptr<const MeshPart>>& parts, int depth) {
    if (depth > maxModelDepth)
        throw InputError("Its nodes are nested too deeply.");
    ModelNode node{source.mName.C_Str(), glm::transpose(glm::make_mat4(&source.mTransformation.a1))};
    for (const unsigned mesh : std::span(source.mMeshes, source.mNumMeshes))
        node.parts.push_back(parts[mesh]);
    for (const aiNode* child : std::span(source.mChildren, source.mNumChildren))
        node.children.push_back(convertNode(*child, parts, depth + 1));
    return node;
}

/// Returns the transform to metres with y up. FBX metadata gives the axes, and the unit in centimetres.
Mat4 getAxisConversion(const aiMetadata* metadata) {
    float unitScale = 0;
    if (double doubleScale = 0;
        metadata && !metadata->Get("UnitScaleFactor", unitScale) && metadata->Get("UnitScaleFactor", doubleScale))
        unitScale = static_cast<float>(doubleScale);
    if (unitScale <= 0)
        return Mat4{1};
    glm::mat3 axes{0};
    int row = 0;
    for (const std::string name : {"CoordAxis", "UpAxis", "FrontAxis"}) {
        std::int32_t axis = row;
        std::int32_t sign = 1;
        metadata->Get(name, axis);
        metadata->Get(name + "Sign", sign);
        axes[glm::clamp(axis, 0, 2)][row++] = (sign < 0 ? -unitScale : unitScale) / 100;
    }
    return {axes};
}

} // namespace

ModelNode readAssimpModel(const std::filesystem::path& file, DependencyResolver& resolver) {
    Assimp::Importer importer;
    importer.SetIOHandler(new RecordingIoSystem(resolver)); // Takes ownership.
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, false);
    constexpr auto steps = aiProcess_Triangulate | aiProcess_JoinIdenticalVertices | aiProcess_ValidateDataStructure;
    const aiScene* scene = importer.ReadFile(pathToUtf8(file), steps);
    if (!scene)
        throw InputError(importer.GetErrorString());
    std::vector<std::shared_ptr<const Material>> materials(scene->mNumMaterials);
    std::vector<std::shared_ptr<const MeshPart>> parts;
    for (const aiMesh* mesh : std::span(scene->mMeshes, scene->mNumMeshes)) {
        auto& material = materials[mesh->mMaterialIndex];
        if (!material)
            material = convertMaterial(*scene, *scene->mMaterials[mesh->mMaterialIndex], resolver);
        parts.push_back(convertMesh(*mesh, material));
    }
    ModelNode root = convertNode(*scene->mRootNode, parts, 0);
    root.name.clear();
    root.transform = getAxisConversion(scene->mMetaData) * root.transform;
    return root;
}

} // namespace warren
