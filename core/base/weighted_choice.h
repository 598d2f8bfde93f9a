#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace warren {

/// Samples an index in proportion to its weight in constant time (Walker's alias method). Weights may have any
/// magnitude; a zero weight is never selected.
class WeightedChoice {
public:
    WeightedChoice() = default;
    explicit WeightedChoice(std::span<const double> weights);

    /// True if no weight is positive, in which case sampleIndex must not be called.
    bool empty() const { return columns_.empty(); }

    int sampleIndex(std::uint64_t randomBits) const {
        const Column& column = columns_[(randomBits >> 32) * columns_.size() >> 32];
        return column.choices[static_cast<std::uint32_t>(randomBits) >= column.threshold ? 1 : 0];
    }

private:
    struct Column {
        std::uint32_t threshold;
        int choices[2];
    };
    std::vector<Column> columns_;
};

class Random;

/// Samples once by linear scan, for weights that change often. Their sum must be finite; returns -1 if it is zero.
int sampleWeightedIndex(std::span<const double> weights, Random& random);

} // namespace warren
