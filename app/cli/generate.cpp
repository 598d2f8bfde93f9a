#include "app/cli/level_options.h"
#include "app/cli/opened_project.h"

namespace warren {
namespace {

struct GenerateOptions {
    LevelOptions level;
    std::filesystem::path outputPath;
    std::string engine;
    ExportOptions exportOptions;
};

int runGenerateCommand(const GenerateOptions& options) {
    const SeedRange seeds = options.level.getSeedRange({0, 0});
    ExportJob job{options.outputPath, options.level.getRequest(), seeds.first, seeds.last, options.exportOptions};
    using enum TargetEngine;
    const std::vector<std::pair<std::string, TargetEngine>> engines{
        {"godot", Godot}, {"unity", Unity}, {"unreal", Unreal}, {"blender", Blender}, {"none", None}};
    job.options.engine = parseChoice("--engine", options.engine, engines).value_or(None);
    return runProjectJob(options.level.projectPath, std::bind_back(&OpenedProject::exportLevels, job));
}

} // namespace

CliCommand makeGenerateCommand() {
    const auto options = std::make_shared<GenerateOptions>();
    const std::vector<CliOption> cliOptions = options->level.getOptions(
        {{"-o,--output", "The file to write. Its extension picks the format, and {seed} is replaced", "FILE",
          &options->outputPath, true},
         {"--engine", "Add collision, named as godot, unity, unreal or blender expects", "NAME", &options->engine},
         {"--collision", "Add collision meshes", "", &options->exportOptions.collision},
         {"--navmesh", "Add a navigation mesh", "", &options->exportOptions.navmesh},
         {"--merged", "Write one mesh for each room, in place of nodes that share meshes", "",
          &options->exportOptions.mergeRoomMeshes}});
    return {"generate", "Write one level, or one for each of a range of seeds", cliOptions,
            [options] { return runGenerateCommand(*options); },
            "Example: warren generate game.warren --seeds 1..20 -o 'level-{seed}.glb'"};
}

} // namespace warren
