#include "core/formats/obj/obj_writer.h"

#include "core/base/strings.h"
#include "core/io/file_links.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <unordered_map>

namespace warren {
namespace {

/// Per-mesh cache. OBJ has no instancing, so each instance is written in full; negative (relative) vertex indices let
/// all instances reuse `faces`.
struct ObjMeshData {
    std::vector<Vec3> positions;
    std::vector<Vec3> normals;
    std::string faces;
};

/// Writes four decimals (0.1 mm), several times faster than formatting a float.
template <class Vector>
void appendObjLine(std::string& out, std::string_view keyword, Vector values) {
    std::array<char, 96> line{};
    char* end = std::ranges::copy(keyword, line.data()).out;
    for (int component = 0; component < Vector::length(); ++component) {
        const auto units = (static_cast<long long>(std::abs(values[component]) * 2e4) + 1) / 2;
        *end++ = ' ';
        if (values[component] < 0 && units > 0)
            *end++ = '-';
        end = std::to_chars(end, end + 20, units / 10000).ptr;
        if (units % 10000 != 0)
            *end++ = '.';
        for (auto fraction = units % 10000; fraction != 0; fraction = fraction % 1000 * 10)
            *end++ = static_cast<char>('0' + fraction / 1000);
    }
    *end++ = '\n';
    out.append(line.data(), end);
}

void appendObjIndex(std::string& out, std::string_view prefix, std::ptrdiff_t index) {
    std::array<char, 20> digits;
    out.append(prefix).append(digits.data(),
                              std::to_chars(digits.data(), digits.data() + digits.size(), index).ptr - digits.data());
}

/// Collects the distinct `values` of `member`, and returns each vertex's index into them.
template <class Value>
std::vector<int> deduplicateValues(const Mesh& mesh, Value Vertex::* member, std::vector<Value>& values) {
    std::unordered_map<std::string_view, int> indexByValue;
    std::vector<int> indices;
    for (const MeshPart& part : mesh.parts) {
        for (const Vertex& vertex : part.vertices) {
            const std::string_view bytes(reinterpret_cast<const char*>(&(vertex.*member)), sizeof(Value));
            const auto [entry, isNew] = indexByValue.try_emplace(bytes, static_cast<int>(values.size()));
            if (isNew)
                values.push_back(vertex.*member);
            indices.push_back(entry->second);
        }
    }
    return indices;
}

using MaterialNames = std::unordered_map<const Material*, std::string>;

/// Appends the .mtl file to `files`, followed by the images that it references.
MaterialNames addMtlFiles(std::vector<OutputFile>& files, const std::vector<ExportNode>& nodes,
                          const std::string& stem) {
    const std::filesystem::path directory = files.front().path.parent_path();
    files.push_back({directory / pathFromUtf8(stem + ".mtl")});
    std::string text;
    MaterialNames names;
    std::unordered_map<const Texture*, std::string> imageNames;
    for (const ExportNode& node : nodes) {
        for (const MeshPart& part : node.mesh ? std::span(node.mesh->parts) : std::span<const MeshPart>()) {
            const Material& material = *part.material;
            std::string& name = names[&material];
            if (!name.empty())
                continue;
            name = std::format("{}_{}", sanitizeName(material.name), names.size());
            text += std::format("newmtl {}\nd {}\n", name, formatNumber(material.colour.a));
            if (const Texture* texture = material.texture.get()) {
                const char* extension = texture->mimeType == "image/png" ? "png" : "jpg";
                const std::string newName = std::format("{}_{}.{}", stem, imageNames.size() + 1, extension);
                if (imageNames.try_emplace(texture, newName).second)
                    files.push_back({directory / pathFromUtf8(newName), texture->bytes});
                text += "map_Kd " + imageNames[texture] + "\n";
            }
            appendObjLine(text, "Kd", Vec3(material.colour));
            appendObjLine(text, "Ke", material.emissive);
        }
    }
    files[1].bytes = std::move(text);
    return names;
}

class ObjWriter {
public:
    explicit ObjWriter(const MaterialNames& materials) : materials_(materials) {}

    void write(const std::vector<ExportNode>& nodes, const ByteSink& sink) {
        constexpr std::size_t batchSize = 128 << 10;
        std::unordered_map<const Mesh*, int> remainingUses;
        for (const ExportNode& node : nodes)
            ++remainingUses[node.mesh.get()];
        for (const ExportNode& node : nodes) {
            if (!node.mesh)
                continue;
            appendObject(node.name, *node.mesh, nodes[node.parent].transform * node.transform);
            if (--remainingUses[node.mesh.get()] == 0)
                meshCache_.erase(node.mesh.get());
            if (out_.size() >= batchSize) {
                sink(out_);
                out_.clear();
            }
        }
        sink(out_);
    }

private:
    void appendObject(const std::string& name, const Mesh& mesh, const Mat4& world) {
        const auto [entry, isNew] = meshCache_.try_emplace(&mesh);
        if (isNew)
            entry->second = prepareMesh(mesh);
        out_.append("o ").append(name) += '\n';
        for (const Vec3& position : entry->second.positions)
            appendObjLine(out_, "v", Vec3(world * Vec4(position, 1)));
        const glm::mat3 normalMatrix = glm::transpose(glm::inverse(glm::mat3(world)));
        for (const Vec3& normal : entry->second.normals)
            appendObjLine(out_, "vn", glm::normalize(normalMatrix * normal));
        out_ += entry->second.faces;
    }

    ObjMeshData prepareMesh(const Mesh& mesh) {
        ObjMeshData meshData;
        std::vector<Vec2> uvs;
        const std::vector<int> positionIndices = deduplicateValues(mesh, &Vertex::position, meshData.positions);
        const std::vector<int> normalIndices = deduplicateValues(mesh, &Vertex::normal, meshData.normals);
        const std::vector<int> uvIndices = deduplicateValues(mesh, &Vertex::uv, uvs);
        for (const Vec2& uv : uvs)
            appendObjLine(out_, "vt", Vec2{uv.x, 1 - uv.y});
        const auto positionCount = std::ssize(meshData.positions);
        std::size_t baseVertex = 0;
        for (const MeshPart& part : mesh.parts) {
            meshData.faces += "usemtl " + materials_.at(part.material.get());
            for (std::size_t index = 0; index < part.indices.size(); ++index) {
                const std::size_t vertex = baseVertex + part.indices[index];
                appendObjIndex(meshData.faces, index % 3 == 0 ? "\nf " : " ", positionIndices[vertex] - positionCount);
                appendObjIndex(meshData.faces, "/", uvCount_ + uvIndices[vertex] + 1);
                appendObjIndex(meshData.faces, "/", normalIndices[vertex] - std::ssize(meshData.normals));
            }
            meshData.faces += '\n';
            baseVertex += part.vertices.size();
        }
        uvCount_ += std::ssize(uvs);
        return meshData;
    }

    const MaterialNames& materials_;
    std::string out_;
    std::unordered_map<const Mesh*, ObjMeshData> meshCache_;
    std::ptrdiff_t uvCount_ = 0;
};

} // namespace

std::vector<OutputFile> encodeObj(std::vector<ExportNode> nodes, const std::filesystem::path& file) {
    const std::string stem = sanitizeName(pathToUtf8(file.stem()));
    std::vector<OutputFile> files{{file, std::format("mtllib {}.mtl\n", stem)}};
    MaterialNames materialNames = addMtlFiles(files, nodes, stem);
    addSideFileChecksums(std::span(files).subspan(1));
    files.front().streamRemainingBytes = [nodes = std::move(nodes), names = std::move(materialNames)](
                                             const ByteSink& sink) { ObjWriter(names).write(nodes, sink); };
    return files;
}

} // namespace warren
