#include "core/formats/map_files.h"

#include "core/base/diagnostic.h"
#include "core/base/strings.h"
#include "core/formats/map_read_context.h"
#include "core/formats/tiled/tiled_document.h"
#include "core/io/file_io.h"
#include "core/reflection/json_parsing.h"
#include "core/tilemap/map_json.h"

namespace warren {

bool isMapFile(const std::filesystem::path& file) {
    return hasExtension(file, {".tmx", ".tmj", ".json", ".ldtk"});
}

MapFile readMapFile(const std::filesystem::path& file, std::vector<std::filesystem::path>* dependencies) {
    MapReadContext context;
    const std::string name = pathToUtf8(file);
    std::string errorMessage;
    try {
        const std::filesystem::path absolutePath = absolute(file).lexically_normal();
        const bool isLdtk = hasExtension(file, {".ldtk"});
        map_json::Json document = isLdtk ? parseJson(context.readText(absolutePath), pathToUtf8(absolutePath))
                                         : parseMapDocument(absolutePath, context);
        // Both Tiled and LDtk can save as .json.
        const auto readDocument = isLdtk || document.contains("defs") ? readLdtkProject : readTiledMap;
        readDocument(std::move(document), absolutePath, context);
    } catch (const MapFormatError& error) {
        errorMessage = std::format("{} cannot be a room: {}.", name, error.cause);
    } catch (const InputError& error) {
        errorMessage =
            context.result.accessedPaths.size() > 1 ? std::format("{} needs {}", name, error.what()) : error.what();
    } catch (const map_json::Json::exception& error) {
        errorMessage = std::format("{} has an invalid map structure: {}", name, error.what());
    }
    if (dependencies)
        *dependencies = context.result.accessedPaths;
    if (!errorMessage.empty())
        throw InputError(errorMessage);
    return std::move(context.result);
}

} // namespace warren
