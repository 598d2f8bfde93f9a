#pragma once

#include "core/base/generational_cache.h"
#include "core/scene/scene.h"

namespace warren {

struct Room;

/// Removes the outer and top faces of a room's walls, so that near walls do not occlude the interior.
class WallCuller {
public:
    void cullOuterFaces(Scene& scene, const Room& room, Real3 cellSize);

private:
    /// Source and culled meshes of the last call, so that an unchanged shell mesh keeps its address.
    GenerationalCache<std::array<std::shared_ptr<const Mesh>, 2>> cache_;
};

} // namespace warren
