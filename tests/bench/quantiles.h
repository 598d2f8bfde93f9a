#pragma once

#include <algorithm>
#include <vector>

namespace warren {

/// Returns the sample at rank `fraction` × count. `samples` must not be empty, and `fraction` must be in [0, 1].
inline double computeQuantile(std::vector<double> samples, double fraction) {
    const auto rank = static_cast<std::ptrdiff_t>(fraction * static_cast<double>(samples.size()));
    const auto sample = samples.begin() + std::min(rank, std::ssize(samples) - 1);
    std::ranges::nth_element(samples, sample);
    return *sample;
}

inline double computeMedian(const std::vector<double>& samples) {
    return computeQuantile(samples, 0.5);
}

} // namespace warren
