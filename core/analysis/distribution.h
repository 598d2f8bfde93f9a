#pragma once

#include "core/model/layout.h"

#include <limits>
#include <vector>

namespace warren {

/// Value of a metric that does not apply, such as the balance of a level without enemies.
inline constexpr double undefinedMetric = std::numeric_limits<double>::quiet_NaN();

/// Bounded-memory histogram of one metric. The mean, minimum and maximum are always exact. Percentiles are exact up to
/// `maxBinCount` distinct values, beyond which adjacent values share a bin.
class Distribution {
public:
    static constexpr std::size_t maxBinCount = 32768;

    struct Bin {
        double value = undefinedMetric;
        std::uint64_t count = 0;
        /// The lowest seed that produced `value`.
        Seed seed = 0;
    };

    /// Ignores undefinedMetric.
    void addSample(double value, Seed seed);
    /// Call after the last addSample() and before getPercentile() or getBins().
    void finalize();

    std::uint64_t getCount() const { return count_; }
    double getMean() const { return count_ > 0 ? sum_ / static_cast<double>(count_) : undefinedMetric; }
    const Bin& getMin() const { return min_; }
    const Bin& getMax() const { return max_; }
    /// `percent` is from 0 to 100. Interpolates between the two nearest ranks.
    double getPercentile(double percent) const;
    /// Sorted by value.
    const std::vector<Bin>& getBins() const { return bins_; }

private:
    double getValueAtRank(std::uint64_t rank) const;
    void mergeAdjacentBins();

    std::vector<Bin> bins_;
    std::size_t sortedCount_ = 0;
    /// Values that differ only in this many least significant bits share a bin.
    int droppedBits_ = 0;
    std::uint64_t count_ = 0;
    double sum_ = 0;
    Bin min_;
    Bin max_;
};

} // namespace warren
