#include "core/project/import_service.h"

#include "core/base/diagnostic.h"
#include "core/base/strings.h"
#include "core/formats/csv/sheet_import.h"
#include "core/formats/map_files.h"
#include "core/io/file_io.h"
#include "core/project/map_import.h"

#include <boost/algorithm/string/case_conv.hpp>

#include <algorithm>
#include <map>

namespace warren {
namespace {

/// Kits often contain each mesh in several formats. Keeps the preferred one, and returns the number removed.
std::size_t dropOtherFormats(std::vector<std::filesystem::path>& files) {
    static constexpr std::array<std::string_view, 4> extensionsByRank{".glb", ".gltf", ".fbx", ".obj"};
    const auto getRank = [](const std::filesystem::path& file) {
        return std::ranges::find(extensionsByRank, boost::to_lower_copy(pathToUtf8(file.extension())));
    };
    const auto getName = [](const auto& file) { return isMeshFile(file.stem()) ? file.stem().stem() : file.stem(); };
    std::map<std::filesystem::path, decltype(extensionsByRank.begin())> bestRanks;
    for (const std::filesystem::path& file : files) {
        auto& bestRank = bestRanks.try_emplace(getName(file), getRank(file)).first->second;
        bestRank = std::min(bestRank, getRank(file));
    }
    return std::erase_if(
        files, [&](const auto& file) { return isMeshFile(file) && getRank(file) > bestRanks[getName(file)]; });
}

std::vector<std::filesystem::path> listImportableFiles(const std::filesystem::path& directory, ImportReport& report) {
    std::vector<std::filesystem::path> files;
    std::error_code error;
    using enum std::filesystem::directory_options;
    std::filesystem::recursive_directory_iterator entry(directory, skip_permission_denied, error);
    for (; entry != std::default_sentinel; entry.increment(error)) {
        const std::filesystem::path& file = entry->path();
        if (pathToUtf8(file.filename()).starts_with('.'))
            entry.disable_recursion_pending();
        else if (std::error_code ignored; entry->is_regular_file(ignored) &&
                                          (isMeshFile(file) || (isMapFile(file) && file.extension() != ".json")))
            files.push_back(file);
    }
    if (error || files.empty())
        report.errors.push_back(
            std::format("{}: {}.", pathToUtf8(directory),
                        error ? error.message() : "the directory holds no glTF, GLB, OBJ, FBX, Tiled or LDtk file"));
    if (const std::size_t droppedCount = dropOtherFormats(files))
        report.messages.push_back(std::format("Left out {} in another format under the same name.",
                                              formatCount(static_cast<long long>(droppedCount), "file")));
    std::ranges::sort(files, {}, pathToUtf8);
    return files;
}

} // namespace

ImportResult importPaths(Project& project, const std::filesystem::path& projectDirectory,
                         const std::vector<std::filesystem::path>& paths, const ImportSettings& settings) {
    ImportResult result;
    ImportReport& report = result.report;
    std::vector<std::filesystem::path> meshes;
    std::vector<std::filesystem::path> maps;
    for (const std::filesystem::path& path : paths) {
        try {
            if (std::error_code ignored; is_directory(path, ignored)) {
                for (const std::filesystem::path& file : listImportableFiles(path, report))
                    (isMeshFile(file) ? meshes : maps).push_back(file);
            } else if (isMeshFile(path) || isMapFile(path)) {
                (isMeshFile(path) ? meshes : maps).push_back(path);
            } else if (isSheetFile(path) && settings.importSheetFile) {
                report.append({.messages = settings.importSheetFile(project, path)});
                result.isAnyImported = true;
            } else {
                throw InputError(std::format("Warren cannot import {}. It takes meshes (.glb, .gltf, .obj, .fbx), maps "
                                             "(.tmx, .tmj, .ldtk), sheets (.csv, .tsv) and directories.",
                                             pathToUtf8(path)));
            }
        } catch (const InputError& error) {
            report.errors.emplace_back(error.what());
        }
    }
    report.append(importMeshes(project, projectDirectory, meshes, settings.meshMode));
    const ImportReport mapReport = importMaps(project, projectDirectory, maps, settings.detectSideView);
    if (settings.detectSideView && !mapReport.addedRoomIds.empty() && project.mapRules->view == MapView::Top)
        report.messages.emplace_back(
            "The maps were taken as top-down. If they are side-view, say so in the Tiles tab or with --view side.");
    report.append(mapReport);
    result.isAnyImported |= report.errors.empty() || !report.addedRoomIds.empty() || !report.addedPieceIds.empty();
    return result;
}

} // namespace warren
