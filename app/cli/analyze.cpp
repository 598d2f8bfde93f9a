#include "app/cli/level_options.h"
#include "app/cli/opened_project.h"
#include "core/analysis/conditions.h"
#include "core/analysis/metric_calculator.h"
#include "core/analysis/report.h"
#include "core/formats/csv/csv.h"
#include "core/runtime/generator.h"

#include <chrono>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace warren {
namespace {

struct AnalyzeOptions {
    LevelOptions level;
    bool json = false;
    bool csv = false;
    bool all = false;
    std::optional<int> threadCount;
    std::string playtestCount;
    std::vector<std::string> requirements;
    std::string filter;
};

/// Prints progress to stderr once a run has lasted 1 s.
class ProgressReporter {
public:
    explicit ProgressReporter(SeedRange seeds) : totalCount_(static_cast<double>(seeds.last - seeds.first) + 1) {}
    ProgressReporter(const ProgressReporter&) = delete;
    ProgressReporter& operator=(const ProgressReporter&) = delete;
    ~ProgressReporter() { std::fputs(hasPrinted_ && isTerminal_ ? "\r\033[K" : "", stderr); }

    void reportProgress(std::uint64_t completedCount) {
        const double seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - startTime_).count();
        if (seconds < nextReportTime_)
            return;
        nextReportTime_ = seconds + (isTerminal_ ? 0.25 : 5);
        hasPrinted_ = true;
        const double fraction = static_cast<double>(completedCount) / totalCount_;
        std::fprintf(stderr, "%s%.0f of %.0f levels (%.0f%%), about %.0f s left%s", isTerminal_ ? "\r\033[K" : "",
                     static_cast<double>(completedCount), totalCount_, fraction * 100, seconds / fraction - seconds,
                     isTerminal_ ? "" : "\n");
    }

private:
    double totalCount_;
    bool isTerminal_ = isatty(fileno(stderr)) != 0;
    std::chrono::steady_clock::time_point startTime_ = std::chrono::steady_clock::now();
    double nextReportTime_ = 1;
    bool hasPrinted_ = false;
};

/// A condition on a metric must hold for every level; any other condition applies to a value of the JSON report.
class RequirementChecker {
public:
    RequirementChecker(const std::vector<std::string>& texts, const SweepSummary& emptySummary) {
        const std::vector names(std::from_range, flattenReport(emptySummary) | std::views::keys);
        for (const std::string& text : texts)
            conditions_.append_range(parseConditions(text, emptySummary.metrics, names));
        violations_.resize(conditions_.size());
    }

    const std::vector<MetricCondition>& getConditions() const { return conditions_; }

    void checkLevel(const LevelMetrics& level) {
        for (std::size_t index = 0; index < conditions_.size(); ++index) {
            const MetricCondition& condition = conditions_[index];
            const double value =
                condition.metricIndex < 0 || level.failure ? undefinedMetric : level.values[condition.metricIndex];
            // If ammunition never runs out, any lower bound on `ammo_out_room` is satisfied.
            const bool ammoSufficed = condition.metricIndex == metric::RoomsUntilOutOfAmmo && !level.failure &&
                                      std::isnan(value) && condition.acceptsGreater;
            if (condition.metricIndex >= 0 && !ammoSufficed && !condition.isSatisfiedBy(value) &&
                violations_[index].count++ == 0)
                violations_[index] = {value, 1, level.seed};
        }
    }

    /// Prints the unsatisfied conditions. Returns true if there are none.
    bool reportViolations(const SweepSummary& summary) const {
        const NameMap<double> values = conditions_.empty() ? NameMap<double>{} : flattenReport(summary);
        const auto formatValue = [](double value) {
            return std::isnan(value) ? "no value" : std::format("{:.6g}", value);
        };
        std::string lines;
        for (std::size_t index = 0; index < conditions_.size(); ++index) {
            const MetricCondition& condition = conditions_[index];
            if (const Distribution::Bin& violation = violations_[index]; violation.count > 0)
                lines += std::format("Not met: {}, on {} of {} levels. The first is seed {}, with {}.\n",
                                     condition.sourceText, violation.count, summary.seedCount, violation.seed,
                                     formatValue(violation.value));
            else if (condition.metricIndex < 0 && !condition.isSatisfiedBy(values.at(condition.name)))
                lines += std::format("Not met: {}. Found {}.\n", condition.sourceText,
                                     formatValue(values.at(condition.name)));
        }
        std::fputs(lines.c_str(), stderr);
        return lines.empty();
    }

private:
    std::vector<MetricCondition> conditions_;
    std::vector<Distribution::Bin> violations_;
};

std::uint64_t parsePlaytestCount(const std::string& text) {
    if (const auto count = text == "all" ? UINT64_MAX : parseDecimal<std::uint64_t>(text))
        return *count;
    throw InputError(std::format("--play takes a number of levels or \"all\", not \"{}\".", text));
}

SweepSummary sweepWithProgress(const OpenedProject& openedProject, const GenerationRequest& request,
                               SweepOptions sweepOptions) {
    ProgressReporter progress({sweepOptions.firstSeed, sweepOptions.lastSeed});
    sweepOptions.onProgress = [&progress](std::uint64_t completedCount, auto&) {
        progress.reportProgress(completedCount);
        return std::ferror(stdout) == 0;
    };
    return sweepSeeds(openedProject.getProject(), request, sweepOptions);
}

RequestComparison runComparison(const OpenedProject& openedProject, const GenerationRequest& request,
                                const SweepOptions& sweepOptions) {
    RequestComparison comparison;
    for (const GenerationRequest& variant : expandByDifficulty(*openedProject.getProject(), request))
        comparison.difficultySweeps.push_back(sweepWithProgress(openedProject, variant, sweepOptions));
    for (const GenerationRequest& variant : expandBySize(*openedProject.getProject(), request))
        comparison.sizeSweeps.push_back(sweepWithProgress(openedProject, variant, sweepOptions));
    comparison.adaptability = measureAdaptability(openedProject.getProject(), request, sweepOptions.threadCount);
    return comparison;
}

int analyzeLevels(const AnalyzeOptions& options, SweepOptions sweepOptions, const OpenedProject& openedProject) {
    const GenerationRequest request = options.level.getRequest();
    const SweepSummary emptySummary(openedProject.getProject(),
                                    Generator(openedProject.getProject(), request).getRequest());
    RequirementChecker checker(options.requirements, emptySummary);
    const std::vector<MetricCondition> filter =
        options.filter.empty() ? std::vector<MetricCondition>{} : parseConditions(options.filter, emptySummary.metrics);
    if (!options.playtestCount.empty())
        sweepOptions.playtestCount = parsePlaytestCount(options.playtestCount);
    const SweepOptions baseOptions = sweepOptions;
    if (requiresPlaytest(checker.getConditions(), emptySummary.metrics) ||
        requiresPlaytest(filter, emptySummary.metrics))
        sweepOptions.playtestCount = UINT64_MAX;

    if (options.csv)
        std::fputs(formatCsvHeader(emptySummary.metrics).c_str(), stdout);
    std::uint64_t matchCount = 0;
    sweepOptions.onLevel = [&](const LevelMetrics& level) {
        checker.checkLevel(level);
        if (filter.empty() ? !options.csv : !areAllSatisfied(filter, level.values))
            return;
        ++matchCount;
        const auto line =
            options.csv ? formatCsvRow(level, emptySummary.metrics.size()) : std::format("{}\n", level.seed);
        std::fputs(line.c_str(), stdout);
    };
    const SweepSummary summary = sweepWithProgress(openedProject, request, sweepOptions);
    if (!filter.empty()) {
        std::fputs(std::format("{} of {} seeds match.\n", matchCount, summary.seedCount).c_str(), stderr);
    } else if (!options.csv) {
        const auto comparison = options.all ? runComparison(openedProject, request, baseOptions) : RequestComparison{};
        const auto formatReport = options.json ? formatJsonReport : formatTextReport;
        std::fputs(formatReport(summary, options.all ? &comparison : nullptr).c_str(), stdout);
    }
    std::fflush(stdout);

    if (summary.failedCount > 0) {
        Diagnostic diagnostic = summary.failures.front().diagnostic;
        diagnostic.severity = summary.getSuccessCount() == 0 ? Severity::Error : Severity::Warning;
        diagnostic.message = std::format("{} of {} seeds gave no level. Seed {}: {}", summary.failedCount,
                                         summary.seedCount, summary.failures.front().seed, diagnostic.message);
        openedProject.reportDiagnostics({diagnostic});
    }
    return checker.reportViolations(summary) && summary.getSuccessCount() > 0 ? 0 : 1;
}

int runAnalyzeCommand(const AnalyzeOptions& options) {
    if ((options.json || options.all) && (options.csv || !options.filter.empty()))
        throw InputError(
            "--json and --all cannot be combined with --csv or --find, which print seeds instead of the report.");
    const auto [first, last] = options.level.getSeedRange({0, 999});
    const SweepOptions sweep{
        .firstSeed = first, .lastSeed = last, .threadCount = validateThreadsOption(options.threadCount)};
    return runProjectJob(options.level.projectPath, std::bind_front(analyzeLevels, options, sweep));
}

} // namespace

CliCommand makeAnalyzeCommand() {
    const auto options = std::make_shared<AnalyzeOptions>();
    const std::vector<CliOption> cliOptions = options->level.getOptions(
        {{"--json", "Print the report as JSON", "", &options->json},
         {"--csv", "Print a line of CSV for each seed", "", &options->csv},
         {"--all", "Also compare the difficulties and the sizes, and try every combination", "", &options->all},
         {"--play", "Simulate play on this many of the first levels, or on all (default: 100)", "N|all",
          &options->playtestCount},
         {"--require", "Exit with 1 unless it holds: of a metric on every level, or of a value in the JSON report",
          "CONDITION", &options->requirements},
         {"--find", "Print only the seeds that meet these conditions", "CONDITIONS", &options->filter},
         makeThreadsOption(options->threadCount)});
    return {"analyze", "Generate many levels and report on their balance, diversity and load time", cliOptions,
            [options] { return runAnalyzeCommand(*options); },
            "Seeds default to 0..999.\nExamples:\n"
            "  warren analyze game.warren --require 'balance > 0.8' --require 'play.win_rate >= 60%'\n"
            "  warren analyze game.warren --seeds 0..99999 --find 'floors >= 3, dead_ends < 5'"};
}

} // namespace warren
