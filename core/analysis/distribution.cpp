#include "core/analysis/distribution.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace warren {

void Distribution::addSample(double value, Seed seed) {
    if (std::isnan(value))
        return;
    const Bin bin{value, 1, seed};
    if (count_ == 0 || value < min_.value)
        min_ = bin;
    if (count_ == 0 || value > max_.value)
        max_ = bin;
    ++count_;
    sum_ += value;
    bins_.push_back(bin);
    if (bins_.size() - sortedCount_ > std::max<std::size_t>(sortedCount_ / 2, 256))
        finalize();
}

void Distribution::finalize() {
    const auto compareValues = [](const Bin& lhs, const Bin& rhs) { return lhs.value < rhs.value; };
    const auto unsortedBegin = bins_.begin() + static_cast<std::ptrdiff_t>(sortedCount_);
    std::sort(unsortedBegin, bins_.end(), compareValues);
    std::inplace_merge(bins_.begin(), unsortedBegin, bins_.end(), compareValues);
    mergeAdjacentBins();
    while (bins_.size() > maxBinCount) {
        ++droppedBits_;
        mergeAdjacentBins();
    }
    sortedCount_ = bins_.size();
}

void Distribution::mergeAdjacentBins() {
    const auto getKey = [this](const Bin& bin) { return std::bit_cast<std::uint64_t>(bin.value) >> droppedBits_; };
    std::size_t outputCount = 0;
    for (const Bin bin : bins_) {
        if (outputCount == 0 || getKey(bins_[outputCount - 1]) != getKey(bin)) {
            bins_[outputCount++] = bin;
            continue;
        }
        Bin& previous = bins_[outputCount - 1];
        previous = {bin.seed < previous.seed ? bin.value : previous.value, previous.count + bin.count,
                    std::min(previous.seed, bin.seed)};
    }
    bins_.resize(outputCount);
}

double Distribution::getValueAtRank(std::uint64_t rank) const {
    for (const Bin& bin : bins_) {
        if (rank < bin.count)
            return bin.value;
        rank -= bin.count;
    }
    return max_.value;
}

double Distribution::getPercentile(double percent) const {
    if (count_ == 0)
        return undefinedMetric;
    const double rank = percent / 100 * static_cast<double>(count_ - 1);
    const auto lowerRank = static_cast<std::uint64_t>(rank);
    return std::lerp(getValueAtRank(lowerRank), getValueAtRank(lowerRank + 1), rank - static_cast<double>(lowerRank));
}

} // namespace warren
