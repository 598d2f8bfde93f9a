#include "editor/workspaces/analysis/analysis_results.h"

#include "core/analysis/metric_calculator.h"
#include "core/runtime/resolve_request.h"
#include "editor/charts/progressive_sweep.h"
#include "editor/framework/background_job.h"

#include <QElapsedTimer>

namespace warren {
namespace {

/// More samples do not improve the heat map.
constexpr std::size_t maxLevelSamples = 20'000;

bool isSameSweep(GenerationRequest lhs, const GenerationRequest& rhs) {
    lhs.size = rhs.size;
    return lhs == rhs;
}

class AnalysisRunner {
public:
    AnalysisRunner(const std::shared_ptr<const Project>& project, const GenerationRequest& request,
                   const JobControl& control)
        : project_(project), control_(control), currentRequest_(resolveRequest(*project, request)),
          difficultyRequests_(expandByDifficulty(*project, currentRequest_)),
          sizeRequests_(expandBySize(*project, currentRequest_)), requests_{currentRequest_} {
        for (const std::vector<GenerationRequest>* variants : {&difficultyRequests_, &sizeRequests_})
            for (const GenerationRequest& variant : *variants)
                if (findSweepIndex(variant) == requests_.size())
                    requests_.push_back(variant);
        sweeps_.resize(requests_.size());
    }

    void run(std::uint64_t seedCount, const std::function<void(AnalysisResults)>& onResults) {
        seedCount = currentRequest_.savedLevel.empty() ? seedCount : 1;
        for (std::size_t index = 0; index < requests_.size(); ++index) {
            QElapsedTimer timer;
            timer.start();
            SweepOptions options = makeSweepOptions(index, std::min<std::uint64_t>(seedCount, 48));
            options.playtestCount = 2;
            options.onProgress = [&timer](auto, auto&) { return timer.elapsed() < 6; };
            storeSweep(index, std::make_shared<const SweepSummary>(sweepSeeds(project_, requests_[index], options)));
            if (timer.elapsed() > 100 && control_.isCancelled())
                return;
        }
        onResults(collectResults(seedCount));

        for (std::size_t index = 0; index < requests_.size() && !control_.isCancelled(); ++index) {
            runProgressiveSweep(project_, requests_[index], makeSweepOptions(index, seedCount), control_,
                                [&](const AnalysisResults::Sweep& sweep) {
                                    if (sweep->seedCount < sweeps_[index]->seedCount || control_.isCancelled())
                                        return;
                                    storeSweep(index, sweep);
                                    onResults(collectResults(seedCount));
                                });
        }
        adaptability_ = std::make_shared<const AdaptabilityResult>(
            measureAdaptability(project_, currentRequest_, 0, control_.stopToken));
        if (!control_.isCancelled())
            onResults(collectResults(seedCount));
    }

private:
    std::size_t findSweepIndex(const GenerationRequest& request) const {
        return std::ranges::find_if(
                   requests_,
                   [&request](const GenerationRequest& candidate) { return isSameSweep(candidate, request); }) -
               requests_.begin();
    }

    SweepOptions makeSweepOptions(std::size_t index, std::uint64_t seedCount) {
        SweepOptions options{.lastSeed = seedCount - 1, .playtestCount = std::max<std::uint64_t>(100, seedCount / 10)};
        pendingSamples_.clear();
        if (index == 0)
            options.onLevel = [this](const LevelMetrics& level) {
                if (!level.failure && pendingSamples_.size() < maxLevelSamples)
                    pendingSamples_.push_back({level.seed, level.values});
            };
        return options;
    }

    void storeSweep(std::size_t index, const AnalysisResults::Sweep& sweep) {
        sweeps_[index] = sweep;
        if (index == 0 && (!samples_ || samples_->size() < maxLevelSamples))
            samples_ = std::make_shared<const std::vector<LevelSample>>(pendingSamples_);
    }

    /// Requests that differ only in size name share a sweep; the result carries the name in `request`.
    AnalysisResults::Sweep getSweep(const GenerationRequest& request) const {
        const AnalysisResults::Sweep& sweep = sweeps_[findSweepIndex(request)];
        if (sweep->request.size == request.size)
            return sweep;
        const auto renamed = std::make_shared<SweepSummary>(*sweep);
        renamed->request.size = request.size;
        return renamed;
    }

    AnalysisResults collectResults(std::uint64_t seedCount) const {
        AnalysisResults result{.currentSweep = sweeps_[0], .samples = samples_, .adaptability = adaptability_};
        for (const GenerationRequest& request : difficultyRequests_)
            result.difficultySweeps.push_back(getSweep(request));
        for (const GenerationRequest& request : sizeRequests_)
            result.sizeSweeps.push_back(getSweep(request));
        for (const AnalysisResults::Sweep& sweep : sweeps_)
            result.progress +=
                0.95 * static_cast<double>(sweep->seedCount) / static_cast<double>(seedCount * sweeps_.size());
        result.progress = adaptability_ ? 1 : result.progress;
        return result;
    }

    const std::shared_ptr<const Project>& project_;
    const JobControl& control_;
    GenerationRequest currentRequest_;
    std::vector<GenerationRequest> difficultyRequests_;
    std::vector<GenerationRequest> sizeRequests_;
    /// The distinct requests, starting with `currentRequest_`.
    std::vector<GenerationRequest> requests_;
    std::vector<AnalysisResults::Sweep> sweeps_;
    std::vector<LevelSample> pendingSamples_;
    std::shared_ptr<const std::vector<LevelSample>> samples_;
    std::shared_ptr<const AdaptabilityResult> adaptability_;
};

} // namespace

void runAnalysis(const std::shared_ptr<const Project>& project, const GenerationRequest& request,
                 std::uint64_t seedCount, const JobControl& control,
                 const std::function<void(AnalysisResults)>& onResults) {
    try {
        AnalysisRunner(project, request, control).run(seedCount, onResults);
    } catch (const std::runtime_error& error) {
        onResults({.progress = 1, .errorMessage = error.what()});
    }
}

} // namespace warren
