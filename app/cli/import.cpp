#include "app/cli/opened_project.h"
#include "app/cli/sheet_options.h"
#include "core/model/property_editing.h"
#include "core/model/recipe.h"
#include "core/project/import_service.h"
#include "core/project/map_import.h"
#include "core/project/project_store.h"
#include "core/reflection/json_writing.h"

#include <algorithm>

namespace warren {
namespace {

struct MapOptions {
    std::string view;
    std::optional<int> jumpHeight;
    std::vector<std::string> climbableNames;
    std::vector<std::string> uniqueObjects;
    std::vector<std::string> solidNames;
    std::vector<std::string> spawnNames;
};

struct ImportOptions {
    std::filesystem::path project;
    std::vector<std::string> files;
    std::string meshKind;
    SheetOptions sheets;
    MapOptions maps;
};

/// Changes only the rules that are set in `options`. Throws InputError.
void applyMapOptions(const MapOptions& options, Project& project) {
    const PropertyPath mapsPath = PropertyPath{} / "maps";
    if (const auto view =
            parseChoice<MapView>("--view", options.view, {{"top", MapView::Top}, {"side", MapView::Side}}))
        project.mapRules.edit().view = *view;
    if (options.jumpHeight && project.mapRules->view != MapView::Side)
        throw InputError("--jump is for rooms that are seen from the side. Add --view side.");
    if (options.jumpHeight)
        setValue(project, mapsPath / "jump", std::to_string(*options.jumpHeight));
    for (const auto& [key, member, names] :
         {std::tuple("climbable", &MapRules::climbableNames, &options.climbableNames),
          {"solid", &MapRules::solidKeywords, &options.solidNames},
          {"spawns", &MapRules::spawnKeywords, &options.spawnNames}})
        for (const std::string& name : *names)
            if (const auto& existing = (*project.mapRules).*member; !std::ranges::contains(existing, name))
                insertValue(project, mapsPath / key / existing.size(), toJsonString(name));
    for (const std::string& entry : options.uniqueObjects) {
        const std::size_t separator = entry.rfind('=');
        const std::string object = entry.substr(0, separator);
        std::vector<UniqueMapObject>& rules = project.mapRules.edit().uniqueObjects;
        std::erase_if(rules, [&object](const UniqueMapObject& existing) { return existing.object == object; });
        const PropertyPath path = mapsPath / "once" / rules.size();
        insertValue(project, path, std::format("{{\"object\": {}}}", toJsonString(object)));
        project.mapRules.edit().uniqueObjects.back().allowedRoom = inferRoomRestriction(object);
        if (separator != std::string::npos)
            setValue(project, path / "in", toJsonString(entry.substr(separator + 1)));
    }
}

int runImportCommand(const ImportOptions& options) {
    using enum MeshImportMode;
    const auto meshMode = parseChoice<MeshImportMode>("--as", options.meshKind, {{"rooms", Rooms}, {"pieces", Pieces}});
    const std::filesystem::path directory = resolveProjectPath(options.project).parent_path();
    const std::optional<std::string> oldBytes = readProjectBytes(options.project);
    Project project = oldBytes ? parseProjectFile(*oldBytes, options.project) : Project();
    if (project.recipes.empty())
        project.recipes.emplace_back().edit().id = "maze";

    const bool hadMaps = hasMapRooms(project);
    applyMapOptions(options.maps, project);
    const std::vector paths(std::from_range, options.files | std::views::transform(parsePathArgument));
    const auto importSheetFile = std::bind_front(&SheetOptions::importFile, &options.sheets);
    auto [report, hasImported] =
        importPaths(project, directory, paths, {meshMode.value_or(Auto), options.maps.view.empty(), importSheetFile});
    if (hasImported && hadMaps)
        report.append(refreshMapRooms(project, LinkedFileCache().resolveFiles(project, directory).assets, directory));
    if (hasImported)
        saveProjectAndReport(project, options.project, oldBytes);
    for (const auto* lines : {&report.messages, &report.errors})
        for (const std::string& line : *lines)
            std::fprintf(stderr, "%s\n", line.c_str());
    if (hasImported && !report.errors.empty())
        std::fprintf(stderr, "%zu could not be imported. The others were saved to %s.\n", report.errors.size(),
                     pathToUtf8(options.project).c_str());
    return report.errors.empty() ? 0 : 2;
}

} // namespace

CliCommand makeImportCommand() {
    const auto options = std::make_shared<ImportOptions>();
    CliCommand command{
        "import",
        "Add rooms and pieces from meshes or maps, or tables from sheets",
        {{"PROJECT", "The .warren file, which is created if it is missing", "", &options->project, true},
         {"FILE", "glTF, GLB, OBJ, FBX, Tiled, LDtk, CSV or TSV files, or directories", "", &options->files, true},
         {"--as", "Take meshes as rooms or as pieces. By default those with a floor and a door are rooms", "KIND",
          &options->meshKind}},
        [options] { return runImportCommand(*options); },
        "Example: warren import game.warren kit/*.glb"};
    command.options.append_range(options->sheets.getOptions());
    MapOptions& maps = options->maps;
    command.options.insert(
        command.options.end(),
        {{"--view", "Whether maps show rooms from the top or from the side", "top|side", &maps.view},
         {"--jump", "How many tiles high the player jumps. Doors out of reach become one-way", "N", &maps.jumpHeight},
         {"--climb", "An object, tile or layer that can be climbed", "NAME", &maps.climbableNames},
         {"--once", "An object that a level holds just once. NAME=start or NAME=goal says where", "NAME",
          &maps.uniqueObjects},
         {"--solid", "A layer or tile that is solid", "NAME", &maps.solidNames},
         {"--spawn", "An object that becomes a spawn point", "NAME", &maps.spawnNames}});
    return command;
}

} // namespace warren
