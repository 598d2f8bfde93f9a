#pragma once

#include "core/geometry/aabb.h"

#include <functional>
#include <vector>

namespace warren {

enum class Occupancy : std::uint8_t { Outside, Air, Solid, Opening };

/// Non-uniform grid split only at the faces of the given boxes, so the cost is independent of their size.
class RectilinearGrid {
public:
    /// Only boxes whose coordinates occur in `boxes` can be filled.
    explicit RectilinearGrid(const std::vector<Aabb3d>& boxes);

    /// False if the cell count exceeds the limit. No other method may then be called.
    bool isValid() const { return !cells_.empty(); }

    void fillBox(const Aabb3d& box, Occupancy occupancy);
    /// Sets to Solid each Air cell that has a non-Air neighbour across one of `faces`.
    void solidifyBoundary(std::initializer_list<Face> faces);

    /// Returns the positive surface id of the `face` of `current` that borders `neighbour`, or 0 for none.
    using SurfaceClassifier = std::function<int(Occupancy current, Occupancy neighbour, Face face)>;
    /// Visits the surfaces, greedily merged into rectangles (zero-thickness boxes).
    void forEachSurface(const SurfaceClassifier& classify,
                        const std::function<void(const Aabb3d&, Face, int)>& visit) const;

private:
    std::size_t getStride(int axis) const;

    std::array<std::vector<double>, 3> planes_;
    Int3 cellCount_{0};
    std::vector<Occupancy> cells_;
};

} // namespace warren
