#include "core/base/limits.h"
#include "core/base/strings.h"
#include "core/generation/flow_graph/graph_feasibility.h"
#include "core/generation/flow_graph/graph_search.h"
#include "core/generation/grow/grow_layout_generator.h"
#include "core/generation/prefabs/room_feasibility.h"
#include "core/model/recipe.h"

namespace warren {
namespace {

/// Immutable data shared by the clones of a generator.
struct FlowGraphPlan {
    std::shared_ptr<const RoomRules> rules;
    std::int64_t stepBudget = 0;
    FlowGraph authoredGraph;
    Layout pins;
    std::vector<int> runLengths;
    /// Empty if the graph varies by seed.
    std::optional<GraphInstance> instance;
    std::shared_ptr<const GrowLayoutGenerator::Plan> sideRoomPlan;
};

class FlowGraphLayoutGenerator final : public LayoutGenerator {
public:
    explicit FlowGraphLayoutGenerator(std::shared_ptr<const FlowGraphPlan> plan)
        : plan_(std::move(plan)), rules_(*plan_->rules), nodeDomains_(rules_), search_(rules_, nodeDomains_) {
        if (plan_->sideRoomPlan)
            sideRoomGenerator_.emplace(plan_->sideRoomPlan);
    }

    std::unique_ptr<LayoutGenerator> clone() const override {
        return std::make_unique<FlowGraphLayoutGenerator>(plan_);
    }

    std::optional<LayoutFailure> generateLayout(Seed seed, Layout& layout) override {
        const GraphInstance& instance = plan_->instance ? *plan_->instance : sampleInstance(seed);
        const int sideRoomCount = rules_.recipe.flowGraph.sideRoomCount - instance.pins.sideRoomCount;
        const std::int64_t defaultBudget = 4'000'000 + 20'000 * std::ssize(instance.graph.nodes);
        search_.startSearch(instance, seed, plan_->stepBudget > 0 ? plan_->stepBudget : defaultBudget);
        int attempt = 0;
        for (; search_.findLayout(layout); ++attempt) {
            if (sideRoomCount == 0 ||
                sideRoomGenerator_->addSideRooms(deriveSeed(seed, attempt), sideRoomCount, layout))
                return {};
            search_.consumeSteps(plan_->sideRoomPlan->stepBudget);
        }
        if (attempt == 0)
            return search_.diagnoseFailure(layout);
        return LayoutFailure{makeFormattedError(
            rules_.recipePath / "side_rooms",
            "The graph's rooms had no free sockets or no space for {}. Ask for fewer, or add rooms with more sockets.",
            formatCount(sideRoomCount, "side room"))};
    }

private:
    const GraphInstance& sampleInstance(Seed seed) {
        Random random(deriveSeed(seed, hashStreamName("graph")));
        // Omitting a node can leave its neighbour with fewer edges than any prefab has required sockets.
        for (int attempt = 0;; ++attempt) {
            const GraphInstance& instance = sampledInstance_.emplace(
                rules_, nodeDomains_, sampleGraphVariant(rules_, plan_->authoredGraph, plan_->runLengths, random),
                plan_->pins);
            const auto hasPrefabs = [&](int node) {
                return !nodeDomains_.getDomain(instance.graph.nodes[node], instance.degrees[node]).prefabs.empty();
            };
            if (std::ranges::all_of(std::views::iota(0, static_cast<int>(instance.degrees.size())), hasPrefabs) ||
                attempt == 32)
                return instance;
        }
    }

    std::shared_ptr<const FlowGraphPlan> plan_;
    const RoomRules& rules_;
    NodeDomains nodeDomains_;
    GraphSearch search_;
    std::optional<GraphInstance> sampledInstance_;
    std::optional<GrowLayoutGenerator> sideRoomGenerator_;
};

/// Returns the graph with every optional node present and every run at its minimum length.
FlowGraph expandWithAllNodes(const RoomRules& rules, const FlowGraph& authoredGraph) {
    std::vector<int> runLengths;
    std::size_t maxNodeCount = 0;
    for (const GraphNode& node : rules.recipe.flowGraph.nodes) {
        runLengths.push_back(node.repeatCount.min);
        maxNodeCount += node.repeatCount.max;
    }
    if (maxNodeCount > limits::graphNodes)
        throwConstraintError(rules.recipePath / "nodes",
                             "With its runs at their longest, the graph has {} rooms, and the limit is {}.",
                             maxNodeCount, limits::graphNodes);
    Random unusedRandom(0);
    return sampleGraphVariant(rules, authoredGraph, runLengths, unusedRandom);
}

} // namespace

template <>
std::unique_ptr<LayoutGenerator> makeGeneratorForMethod<Method::Graph>(const LayoutInputs& inputs) {
    const auto rules = std::make_shared<const RoomRules>(inputs.project, inputs.recipeIndex, inputs.request);
    const auto plan =
        std::make_shared<FlowGraphPlan>(FlowGraphPlan{rules, inputs.request.stepBudget, buildFlowGraph(*rules)});
    checkGraphSolvability(*rules, plan->authoredGraph);
    NodeDomains nodeDomains(*rules);
    checkPlacementFeasibility(*rules, nodeDomains, expandWithAllNodes(*rules, plan->authoredGraph));
    plan->pins = restorePins(*rules);
    if (hasGraphVariants(*rules))
        plan->runLengths = findPinnedRunLengths(*rules, plan->authoredGraph, plan->pins);
    else
        plan->instance.emplace(*rules, nodeDomains, plan->authoredGraph, plan->pins);
    if (const int sideRoomCount = rules->recipe.flowGraph.sideRoomCount; sideRoomCount > 0)
        plan->sideRoomPlan = std::make_shared<GrowLayoutGenerator::Plan>(rules, sideRoomCount,
                                                                         20'000 + std::int64_t{200} * sideRoomCount);
    return std::make_unique<FlowGraphLayoutGenerator>(plan);
}

} // namespace warren
