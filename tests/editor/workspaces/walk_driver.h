#pragma once

#include "core/playtest/walk_session.h"

namespace warren {

/// Walks in a straight line. Returns false if `target` is not reached within 12 simulated seconds.
inline bool walkToPoint(WalkSession& session, Real3 target) {
    for (int frame = 0; frame < 600; ++frame) {
        const Vec3 offset = Vec3(target) - session.getController().getPosition();
        if (std::hypot(offset.x, offset.z) < 0.1F)
            return true;
        session.advanceTime(glm::normalize(Vec2(offset.x, offset.z)) * 4.F, false, 0.02F);
    }
    return false;
}

} // namespace warren
