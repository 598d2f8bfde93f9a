#include "core/formats/format_registry.h"

#include "core/base/diagnostic.h"
#include "core/base/strings.h"
#include "core/formats/floor_plan/floor_plan.h"
#include "core/formats/gltf/gltf_writer.h"
#include "core/formats/heightmap/heightmap_writer.h"
#include "core/formats/ldtk/ldtk_writer.h"
#include "core/formats/level_json/level_json.h"
#include "core/formats/obj/obj_writer.h"
#include "core/formats/tiled/tiled_writer.h"
#include "core/io/file_io.h"
#include "core/model/level.h"
#include "core/model/recipe.h"
#include "core/scene/scene_builder.h"
#include "core/tilemap/composition/tile_level.h"
#include "core/tilemap/coordinate_limits.h"

#include <boost/algorithm/string/replace.hpp>

#include <algorithm>

namespace warren {
namespace {

/// Beyond this coordinate, float precision is coarser than a quarter of a cell.
constexpr int maxFloatCellCoordinate = 4'000'000;

/// An initializer list would copy `bytes`.
std::vector<OutputFile> makeSingleOutput(const std::filesystem::path& file, std::string bytes) {
    std::vector<OutputFile> files;
    files.push_back({file, std::move(bytes)});
    return files;
}

/// One file with all floors, or one per floor if `file` contains the "{floor}" placeholder.
std::vector<OutputFile> exportFloorPlans(const Level& level, const std::filesystem::path& file,
                                         std::string (*encode)(const VectorDrawing&)) {
    constexpr std::string_view floorPlaceholder = "{floor}";
    checkCoordinateLimit(level, maxFloatCellCoordinate, "a mesh or floor plan");
    const FloorPlan plan(level);
    if (!pathToUtf8(file).contains(floorPlaceholder))
        return {{file, encode(drawFloorPlan(level, plan, plan.floors))}};
    std::vector<OutputFile> files;
    for (const int& floor : plan.floors) {
        const auto name = boost::replace_all_copy(pathToUtf8(file), floorPlaceholder, std::to_string(files.size() + 1));
        files.push_back({pathFromUtf8(name), encode(drawFloorPlan(level, plan, {&floor, 1}))});
    }
    return files;
}

std::vector<ExportNode> buildExportNodes(const ExportInput& input) {
    checkCoordinateLimit(input.level, maxFloatCellCoordinate, "a mesh or floor plan");
    return buildExportTree(input.level, SceneBuilder().buildLevelScene(input.level, input.assets), input.options);
}

template <auto streamNodes>
std::vector<OutputFile> exportGltf(const ExportInput& input) {
    std::vector<OutputFile> files{{input.file}};
    files.front().streamRemainingBytes = [nodes = buildExportNodes(input), engine = input.options.engine](
                                             const ByteSink& sink) { streamNodes(nodes, engine, sink); };
    return files;
}

std::vector<OutputFile> exportObj(const ExportInput& input) {
    return encodeObj(buildExportNodes(input), input.file);
}

std::vector<OutputFile> exportTiled(const ExportInput& input) {
    return input.level.isTerrainOnly() ? encodeTiledTerrain(input.level, input.file)
                                       : encodeTiled(composeTileLevel(input.level, input.assets), input.file);
}

std::vector<OutputFile> exportLdtk(const ExportInput& input) {
    if (input.level.isTerrainOnly())
        throw JobError("LDtk export requires rooms, and a terrain has none. Export it as .tmx or .tmj.");
    return encodeLdtk(composeTileLevel(input.level, input.assets), input.file);
}

std::vector<OutputFile> exportJson(const ExportInput& input) {
    return makeSingleOutput(input.file, encodeLevelJson(input.level));
}

std::vector<OutputFile> exportPng(const ExportInput& input) {
    if (!input.level.isTerrainOnly())
        return exportFloorPlans(input.level, input.file, encodeDrawingPng);
    return {{input.file, encodeHeightmapPng(*input.level.terrain)},
            makePngSideFile(std::filesystem::path(input.file).replace_extension(".colours.png"),
                            makeBandImage(*input.level.terrain))};
}

std::vector<OutputFile> exportSvg(const ExportInput& input) {
    if (input.level.isTerrainOnly())
        throw JobError("SVG export requires rooms, and a terrain has none. Export its height and colour maps as .png.");
    return exportFloorPlans(input.level, input.file, encodeDrawingSvg);
}

std::vector<OutputFile> exportRaw(const ExportInput& input) {
    if (!input.level.terrain)
        throw JobError(std::format("Cannot export the height map {}: recipe {} has no terrain.", pathToUtf8(input.file),
                                   input.level.request.recipe));
    return makeSingleOutput(input.file, encodeHeightmapRaw(*input.level.terrain));
}

constexpr std::array formatRegistry{
    ExportFormat{".glb", "glTF, binary", exportGltf<streamGlb>, true},
    ExportFormat{".gltf", "glTF, text", exportGltf<streamGltf>, true},
    ExportFormat{".obj", "Wavefront OBJ", exportObj, true},
    ExportFormat{".tmx", "Tiled map, XML", exportTiled, false, true},
    ExportFormat{".tmj", "Tiled map, JSON", exportTiled, false, true},
    ExportFormat{".ldtk", "LDtk project", exportLdtk, false, true},
    ExportFormat{".json", "Level JSON", exportJson},
    ExportFormat{".png", "Map, PNG", exportPng},
    ExportFormat{".svg", "Map, SVG", exportSvg},
    ExportFormat{".raw", "Terrain heights, 16-bit RAW", exportRaw},
};

} // namespace

std::span<const ExportFormat> getExportFormats() {
    return formatRegistry;
}

const ExportFormat& resolveExportFormat(const std::filesystem::path& file) {
    std::vector<std::string> extensions;
    for (const ExportFormat& format : formatRegistry) {
        if (hasExtension(file, {format.extension}))
            return format;
        extensions.emplace_back(format.extension);
    }
    throw InputError(
        std::format("Cannot export {}: the extension must be {}.", pathToUtf8(file), formatList(extensions, "or")));
}

std::vector<std::filesystem::path> exportLevel(const Level& level, const Assets& assets,
                                               const std::filesystem::path& file, const ExportOptions& options,
                                               const WriteGuard& guard) {
    const std::vector<OutputFile> files = resolveExportFormat(file).encodeLevel({level, assets, file, options});
    std::vector<std::filesystem::path> writtenPaths;
    std::vector<std::filesystem::path> previousImages;
    for (const OutputFile& output : files)
        if (writtenPaths.emplace_back(output.path).extension() == ".mtl")
            previousImages = listVerifiedImages(output.path);
    writeOutputFiles(files, guard);
    // Remove stale images: without a checksum in the .mtl, a later export could not recognise and replace them.
    for (const std::filesystem::path& image : previousImages)
        if (std::error_code ignored; !std::ranges::contains(writtenPaths, image) && !guard.findSourceFile(image))
            std::filesystem::remove(image, ignored);
    return writtenPaths;
}

} // namespace warren
