#include "core/tilemap/coordinate_limits.h"

#include "core/base/diagnostic.h"
#include "core/base/strings.h"
#include "core/model/level.h"
#include "core/model/room.h"

namespace warren {

void checkCoordinateLimit(const Level& level, int maxCoordinate, std::string_view formatName) {
    for (int room = 0; room < std::ssize(level.layout.rooms); ++room) {
        const Box box = level.getBounds(room);
        if (glm::any(glm::greaterThan(glm::abs(Real3(box.position)) + Real3(box.size), Real3(maxCoordinate))))
            throw JobError(std::format("{} lies more than {} cells from the origin, which is too far for {}.",
                                       level.getPrefab(room).id, maxCoordinate, formatName));
    }
}

} // namespace warren
