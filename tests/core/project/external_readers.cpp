#include "tests/core/project/external_readers.h"

#include <glm/gtc/type_ptr.hpp>
#include <nlohmann/json.hpp>
#include <recastnavigation/DetourNavMeshBuilder.h>
#include <recastnavigation/DetourNavMeshQuery.h>

#include <cstring>
#include <map>

namespace warren {
namespace {

std::string runNodeScript(const std::string& script, std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), {"node", getReaderScriptPath(script)});
    const ProgramResult result = runProgram(arguments);
    return result.exitCode == 0 ? "" : "failed: " + result.standardOutput + result.standardError;
}

Vec3 parseVec3(const nlohmann::json& array) {
    return {array[0].get<float>(), array[1].get<float>(), array[2].get<float>()};
}

class GlbFile {
public:
    explicit GlbFile(const std::filesystem::path& file) : bytes_(readFileOrEmpty(file)) {
        const std::size_t length = readValues<std::uint32_t>(12, 1).front();
        json = nlohmann::json::parse(bytes_.substr(20, length));
        binaryOffset_ = 28 + length;
    }

    template <class Value>
    std::vector<Value> readAccessor(const nlohmann::json& accessor) const {
        const nlohmann::json& view = json["bufferViews"][accessor["bufferView"].get<int>()];
        return readValues<Value>(binaryOffset_ + view.value("byteOffset", 0) + accessor.value("byteOffset", 0),
                                 accessor["count"]);
    }

    nlohmann::json json;

private:
    template <class Value>
    std::vector<Value> readValues(std::size_t offset, std::size_t pathLength) const {
        std::vector<Value> values(pathLength);
        std::memcpy(static_cast<void*>(values.data()), &bytes_.at(offset), pathLength * sizeof(Value));
        return values;
    }

    std::string bytes_;
    std::size_t binaryOffset_ = 0;
};

/// Builds one Detour tile, in which triangles are adjacent only if they share both vertices of an edge.
void loadIntoDetour(dtNavMesh& navmesh, const std::vector<Vec3>& points, const std::vector<std::uint16_t>& indices,
                    Vec3 min, Vec3 max) {
    constexpr float cellSize = 0.02F;
    std::vector<glm::u16vec3> quantized;
    quantized.reserve(points.size());
    for (const Vec3 point : points)
        quantized.emplace_back((point - min) / cellSize + 0.5F);
    std::map<std::pair<int, int>, std::uint16_t> triangleByEdge;
    const auto getNextVertex = [&indices](std::size_t index) { return indices[index / 3 * 3 + (index + 1) % 3]; };
    for (std::size_t index = 0; index < indices.size(); ++index)
        triangleByEdge[{indices[index], getNextVertex(index)}] = index / 3;
    std::vector<std::uint16_t> polygons(2 * indices.size());
    for (std::size_t index = 0; index < indices.size(); ++index) {
        const auto neighbour = triangleByEdge.find({getNextVertex(index), indices[index]});
        polygons[index / 3 * 3 + index] = indices[index];
        polygons[index / 3 * 3 + index + 3] = neighbour == triangleByEdge.end() ? 0xFFFF : neighbour->second;
    }
    const std::vector<std::uint16_t> flags(indices.size() / 3, 1);
    const std::vector<unsigned char> areas(flags.size());
    dtNavMeshCreateParams params{&quantized.front().x,
                                 static_cast<int>(points.size()),
                                 polygons.data(),
                                 flags.data(),
                                 areas.data(),
                                 static_cast<int>(flags.size()),
                                 3};
    std::copy_n(glm::value_ptr(min), 3, params.bmin);
    std::copy_n(glm::value_ptr(max), 3, params.bmax);
    params.cs = params.ch = cellSize;
    unsigned char* data = nullptr;
    int size = 0;
    if (!dtCreateNavMeshData(&params, &data, &size) || dtStatusFailed(navmesh.init(data, size, DT_TILE_FREE_DATA)))
        throw std::runtime_error("dtCreateNavMeshData or dtNavMesh::init failed.");
}

} // namespace

std::string getReaderScriptPath(const std::string& name) {
    return (getSourceDirectory() / "tests/readers" / name).string();
}

std::string runGltfValidator(std::vector<std::string> files) {
    return runNodeScript("validate_gltf.js", std::move(files));
}

std::string runSchemaValidator(const std::filesystem::path& schema, std::vector<std::string> files) {
    files.insert(files.begin(), schema);
    return runNodeScript("validate_json.js", std::move(files));
}

std::string runLdtkValidator(std::vector<std::string> files) {
    return runSchemaValidator(getSharedDirectory() / "corpus/ldtk/schema/JSON_SCHEMA.json", std::move(files));
}

Image renderWithTiled(const std::filesystem::path& map, int tileSize) {
    const TemporaryDirectory directory;
    std::vector<std::string> command{"env", "QT_QPA_PLATFORM=offscreen", "tmxrasterizer", map, directory / "map.png"};
    if (tileSize > 0)
        command.push_back("--tilesize=" + std::to_string(tileSize));
    return runProgram(command).exitCode == 0 ? decodeImage(readFileOrEmpty(directory / "map.png")) : Image{};
}

std::vector<std::string> findUnreachableNodes(const std::filesystem::path& glb) {
    const GlbFile file(glb);
    const nlohmann::json& json = file.json;
    std::map<std::string, Vec3> targets;
    dtNavMesh navmesh;
    for (const nlohmann::json& node : json["nodes"]) {
        const std::string kind = node.contains("extras") ? node["extras"].value("kind", "") : "";
        const bool isInWall = kind == "door" && node["extras"]["portal"][0][1] != node["extras"]["portal"][2][1];
        if (kind == "start" || kind == "goal" || isInWall)
            targets[node["name"]] = node.contains("translation") ? parseVec3(node["translation"]) : Vec3{0};
        if (kind != "navmesh")
            continue;
        const nlohmann::json& primitive = json["meshes"][node["mesh"].get<int>()]["primitives"][0];
        const nlohmann::json& points = json["accessors"][primitive["attributes"]["POSITION"].get<int>()];
        loadIntoDetour(navmesh, file.readAccessor<Vec3>(points),
                       file.readAccessor<std::uint16_t>(json["accessors"][primitive["indices"].get<int>()]),
                       parseVec3(points["min"]), parseVec3(points["max"]));
    }
    dtNavMeshQuery query;
    query.init(&navmesh, 65'535);
    const dtQueryFilter filter;
    const auto findPolygon = [&](Vec3 point) {
        const Vec3 halfExtents{0.1F, 0.5F, 0.1F};
        dtPolyRef polygon = 0;
        Vec3 nearest{0};
        query.findNearestPoly(&point.x, &halfExtents.x, &filter, &polygon, &nearest.x);
        return glm::all(glm::lessThanEqual(glm::abs(nearest - point), halfExtents)) ? polygon : 0;
    };
    const Vec3 start = targets.at("start");
    std::vector<std::string> unreachable;
    std::vector<dtPolyRef> path(20'000);
    for (const auto& [name, target] : targets) {
        const dtPolyRef endPolygon = findPolygon(target);
        int pathLength = 0;
        query.findPath(findPolygon(start), endPolygon, &start.x, &target.x, &filter, path.data(), &pathLength,
                       static_cast<int>(path.size()));
        if (pathLength == 0 || path[pathLength - 1] != endPolygon)
            unreachable.push_back(name);
    }
    return unreachable;
}

} // namespace warren
