#pragma once

#include "core/analysis/distribution.h"
#include "core/model/generation_request.h"

#include <optional>

namespace warren {

struct Project;

/// Shannon entropy in bits, by source of variation.
struct DiversityEntropy {
    double roomBits = 0;
    double themeBits = 0;
    double propBits = 0;

    double getTotalBits() const { return roomBits + themeBits + propBits; }
};

/// Prediction from the weights alone, assuming that room frequency follows weight and that themes vary per room.
struct AnalyticPrediction {
    /// undefinedMetric if there are no enemies.
    double balance = undefinedMetric;
    DiversityEntropy diversity;
    /// Each prefab's fraction of the total weight.
    std::vector<double> roomFractions;
};

/// `request` must have its defaults resolved.
AnalyticPrediction predictFromWeights(const Project& project, const GenerationRequest& request);

/// Approximate cost of one level, in units of one grown room. `request` must have its defaults resolved.
double estimateGenerationCost(const Project& project, const GenerationRequest& request);

struct BalanceBand {
    double target = 1;
    double tolerance = 0;

    double getMin() const { return target * (1 - tolerance); }
    double getMax() const { return target * (1 + tolerance); }
};

/// Returns the recipe's balance rule, or else the project's target for the requested difficulty.
std::optional<BalanceBand> findBalanceBand(const Project& project, const GenerationRequest& request);

/// Scales `weights` to sum to 1, without overflow. All-zero weights are returned unchanged.
std::vector<double> normalizeWeights(std::vector<double> weights);
/// Entropy in bits of one choice with these weights or counts.
double computeEntropy(std::vector<double> weights);

} // namespace warren
