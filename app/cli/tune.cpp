#include "app/cli/level_options.h"
#include "app/cli/opened_project.h"
#include "core/analysis/analytic_prediction.h"
#include "core/analysis/request_comparison.h"
#include "core/analysis/tuner.h"
#include "core/project/links.h"
#include "core/project/project_store.h"
#include "core/runtime/resolve_request.h"

namespace warren {
namespace {

struct TuneArguments {
    LevelOptions level;
    std::vector<std::string> targets;
    std::filesystem::path outputPath;
    std::optional<int> threadCount;
};

/// A number without a name applies to the requested difficulty. Without --target, uses the project's targets.
NameMap<double> parseTuningTargets(const TuneArguments& arguments, const Project& project) {
    const GenerationRequest request = resolveRequest(project, arguments.level.getRequest());
    const auto getDifficultyName = [](const GenerationRequest& variant) {
        return variant.difficulty.empty() ? defaultDifficultyKey : variant.difficulty;
    };
    NameMap<double> targets;
    for (const std::string& text : arguments.targets) {
        const std::size_t separator = text.rfind('=');
        const std::string name =
            separator == std::string::npos ? getDifficultyName(request) : text.substr(0, separator);
        const auto target = parseDecimal<double>(text.substr(separator + 1));
        if (!target || name.empty())
            throw InputError(
                std::format("--target takes a difficulty and a number, as in easy=1.5, not \"{}\".", text));
        if (!targets.emplace(name, *target).second)
            throw InputError(std::format("There are two targets for {}.", name));
    }
    if (targets.empty())
        for (const GenerationRequest& variant : arguments.level.getRequest().difficulty.empty()
                                                    ? expandByDifficulty(project, request)
                                                    : std::vector{request})
            if (const std::optional<BalanceBand> band = findBalanceBand(project, variant))
                targets[getDifficultyName(variant)] = band->target;
    if (targets.empty())
        throw InputError("The project has no balance targets. Give some, as in --target easy=1.5 --target hard=0.5.");
    return targets;
}

int runTuneCommand(const TuneArguments& arguments, const OpenedProject& openedProject) {
    Project project = *openedProject.getProject();
    TuneOptions options{.targets = parseTuningTargets(arguments, project),
                        .threadCount = validateThreadsOption(arguments.threadCount)};
    if (const SeedRange seeds = arguments.level.getSeedRange({1, 0}); seeds.first <= seeds.last)
        options.seedRange = {seeds.first, seeds.last};
    const std::filesystem::path outputPath = resolveProjectPath(arguments.outputPath);
    std::optional<std::string> expectedBytes = openedProject.getSourceText();
    // Output to the project's own file counts as a save and bypasses the write guard.
    if (std::error_code ignored; !arguments.outputPath.empty() && outputPath != openedProject.getLocation().file &&
                                 !equivalent(outputPath, openedProject.getLocation().file, ignored)) {
        openedProject.getWriteGuard().checkWritable({outputPath});
        expectedBytes = readProjectBytes(outputPath);
    }
    const TuningResult tuning = tuneTables(project, arguments.level.getRequest(), options);
    applyTuning(project, tuning);
    if (!arguments.outputPath.empty()) {
        rebaseLinks(project, openedProject.getLocation().directory, outputPath.parent_path());
        saveProjectAndReport(project, outputPath, expectedBytes);
    }

    std::string out;
    for (const TunedDifficulty& tuned : tuning.difficulties) {
        out += std::format("{}: balance {:.3f} -> {:.3f}, for a target of {:g}\n", tuned.difficulty, tuned.oldBalance,
                           tuned.newBalance, tuned.target);
        for (const TunedValue& value : tuning.values)
            if (value.difficulty == tuned.difficulty)
                out += std::format("  {:<32} {:>8g} -> {:<8g} {:+.1f}%\n", formatTunedValueName(project, value),
                                   value.oldValue, value.newValue, (value.newValue / value.oldValue - 1) * 100);
    }
    std::fputs(out.c_str(), stdout);
    if (arguments.outputPath.empty())
        std::fputs("Nothing was written: -o names the tuned project.\n", stderr);
    return 0;
}

} // namespace

CliCommand makeTuneCommand() {
    const auto arguments = std::make_shared<TuneArguments>();
    const std::vector<CliOption> cliOptions = arguments->level.getOptions(
        {{"--target", "The target mean balance (default: the project's targets)", "DIFFICULTY=N", &arguments->targets},
         {"-o,--output", "The tuned project; it may be PROJECT itself. Without it the change is only shown", "FILE",
          &arguments->outputPath},
         makeThreadsOption(arguments->threadCount)});
    return {"tune", "Change the unlocked weights and chances as little as puts each difficulty on its balance",
            cliOptions,
            [arguments] {
                return runProjectJob(arguments->level.projectPath, std::bind_front(runTuneCommand, *arguments));
            },
            "Example: warren tune game.warren --target easy=1.5 medium=1 hard=0.5 -o tuned.warren"};
}

} // namespace warren
