#include "core/base/value_types.h"

namespace warren {

double evaluateCurve(const Curve& curve, double position) {
    const CurvePoint* previous = nullptr;
    const CurvePoint* next = nullptr;
    for (const CurvePoint& point : curve) {
        if (point.position <= position && (!previous || point.position >= previous->position))
            previous = &point;
        if (point.position > position && (!next || point.position < next->position))
            next = &point;
    }
    if (previous && next)
        return previous->value + (next->value - previous->value) * (position - previous->position) /
                                     (next->position - previous->position);
    return previous ? previous->value : next ? next->value : 1;
}

} // namespace warren
