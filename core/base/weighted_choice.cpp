#include "core/base/weighted_choice.h"

#include "core/base/random.h"

#include <algorithm>
#include <numeric>

namespace warren {

WeightedChoice::WeightedChoice(std::span<const double> weights) {
    double maxWeight = 0;
    for (const double weight : weights)
        maxWeight = std::max(maxWeight, weight);

    // Dividing by the maximum weight prevents overflow in the sum.
    std::vector<double> scaledWeights;
    double total = 0;
    for (int index = 0; index < static_cast<int>(weights.size()); ++index) {
        if (weights[index] > 0) {
            columns_.push_back({0, {index, index}});
            total += scaledWeights.emplace_back(weights[index] / maxWeight);
        }
    }

    std::vector<std::size_t> underfull;
    std::vector<std::size_t> overfull;
    for (std::size_t column = 0; column < scaledWeights.size(); ++column) {
        scaledWeights[column] *= static_cast<double>(scaledWeights.size()) / total;
        (scaledWeights[column] < 1 ? underfull : overfull).push_back(column);
    }
    while (!underfull.empty() && !overfull.empty()) {
        const std::size_t recipient = underfull.back();
        const std::size_t donor = overfull.back();
        underfull.pop_back();
        columns_[recipient].threshold = static_cast<std::uint32_t>(scaledWeights[recipient] * 0x1p32);
        columns_[recipient].choices[1] = columns_[donor].choices[0];
        scaledWeights[donor] -= 1 - scaledWeights[recipient];
        if (scaledWeights[donor] < 1) {
            overfull.pop_back();
            underfull.push_back(donor);
        }
    }
}

int sampleWeightedIndex(std::span<const double> weights, Random& random) {
    double remaining = std::accumulate(weights.begin(), weights.end(), 0.0) * random.nextDouble();
    int result = -1;
    for (int index = 0; index < static_cast<int>(weights.size()) && remaining >= 0; ++index) {
        result = weights[index] > 0 ? index : result;
        remaining -= weights[index];
    }
    return result;
}

} // namespace warren
