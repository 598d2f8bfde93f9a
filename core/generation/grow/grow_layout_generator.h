#pragma once

#include "core/generation/grow/attempt_failure_log.h"
#include "core/generation/grow/branch_grower.h"
#include "core/generation/grow/main_path_builder.h"
#include "core/generation/grow/restart_policy.h"
#include "core/generation/progression/main_path_analysis.h"

namespace warren {

/// The `grow` method: places the main path, then its locks, then branches and loops, then keys. Each failed attempt
/// adjusts the parameters of the next, until the step budget is exhausted.
class GrowLayoutGenerator final : public LayoutGenerator {
public:
    /// Immutable data shared by clones.
    struct Plan {
        Plan(std::shared_ptr<const RoomRules> sourceRules, int targetRoomCount, std::int64_t requestedBudget);

        std::shared_ptr<const RoomRules> roomRules;
        GrowRules rules;
        int roomCount;
        std::int64_t stepBudget;
        Layout pins;
        /// Whether a room could become unreachable, so that finished layouts need a solvability check.
        bool canSoftlock = false;
    };

    explicit GrowLayoutGenerator(std::shared_ptr<const Plan> plan);

    std::unique_ptr<LayoutGenerator> clone() const override;
    std::optional<LayoutFailure> generateLayout(Seed seed, Layout& layout) override;
    /// Adds `roomCount` rooms to a flow graph's layout. Returns false, with `layout` unchanged, if they do not fit.
    bool addSideRooms(Seed seed, int roomCount, Layout& layout);

private:
    void startSearch(Seed seed);
    AttemptResult runAttempt(Seed seed, const AttemptParameters& parameters, Layout& layout);
    AttemptResult placeMainPath(const AttemptParameters& parameters);
    void updateTopology();
    AttemptResult finalizeLayout(Layout& layout);

    std::shared_ptr<const Plan> plan_;
    const GrowRules& rules_;
    GrowState state_;
    RoomPicker picker_;
    MainPathBuilder pathBuilder_;
    LoopCloser loopCloser_;
    BranchGrower branchGrower_;
    RestartPolicy restartPolicy_;
    MainPathAnalysis analysis_;
    AttemptFailureLog failureLog_;
};

} // namespace warren
