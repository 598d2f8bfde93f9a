#pragma once

#include "core/geometry/geometry.h"

#include <algorithm>

namespace warren {

/// Rounds a double or a vector to a multiple of `step`, or of 0.001 if `step` is 0, to keep numbers in files short.
template <class Value>
Value snapToStep(Value value, double step) {
    return (step > 0 ? glm::round(value / step) * step : glm::round(value * 1000.0) / 1000.0) + 0.0;
}

inline double getDistanceToSegment(Real2 point, Real2 from, Real2 to) {
    const Real2 direction = to - from;
    const double fraction = glm::dot(point - from, direction) / std::max(glm::dot(direction, direction), 1e-9);
    return glm::distance(point, from + direction * std::clamp(fraction, 0.0, 1.0));
}

} // namespace warren
