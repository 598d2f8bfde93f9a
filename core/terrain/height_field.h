#pragma once

#include "core/geometry/geometry.h"

#include <algorithm>
#include <array>
#include <string>
#include <vector>

namespace warren {

/// Row-major grid of heights in [0, 1].
struct HeightField {
    Int2 size{0};
    std::vector<float> heights;

    void resize(Int2 newSize) {
        size = newSize;
        heights.resize(static_cast<std::size_t>(size.x) * size.y);
    }
    float* getRow(int z) { return heights.data() + static_cast<std::size_t>(z) * size.x; }
    const float* getRow(int z) const { return heights.data() + static_cast<std::size_t>(z) * size.x; }
    /// Clamps `sample` to the grid.
    float getHeightClamped(Int2 sample) const {
        sample = glm::clamp(sample, Int2{0}, size - 1);
        return getRow(sample.y)[sample.x];
    }
};

/// The four samples of a grid square, split into two triangles along the diagonal from its +x to its +z corner.
class HeightQuad {
public:
    HeightQuad(const HeightField& field, Int2 quad) {
        const float* row = field.getRow(quad.y) + quad.x;
        const float* nextRow = row + field.size.x;
        corners_ = {row[0], nextRow[1]};
        gradients_ = {Vec2{row[1] - row[0], nextRow[0] - row[0]}, Vec2{nextRow[1] - nextRow[0], nextRow[1] - row[1]}};
        minHeight = std::min({row[0], row[1], nextRow[0], nextRow[1]});
        maxHeight = std::max({row[0], row[1], nextRow[0], nextRow[1]});
    }

    /// Height change per sample along x and z. `local` is in [0, 1].
    Vec2 getGradient(Vec2 local) const { return gradients_[getTriangleIndex(local)]; }
    float getHeight(Vec2 local) const {
        const int triangle = getTriangleIndex(local);
        const Vec2 offset = local - static_cast<float>(triangle);
        return corners_[triangle] + (gradients_[triangle].x * offset.x + gradients_[triangle].y * offset.y);
    }

    float minHeight;
    float maxHeight;

private:
    static int getTriangleIndex(Vec2 local) { return local.x + local.y > 1 ? 1 : 0; }

    std::array<float, 2> corners_;
    std::array<Vec2, 2> gradients_;
};

/// Maps [0, 1] to [0, 65535], the range of a 16-bit height map.
inline std::uint16_t quantiseHeight(float height) {
    return static_cast<std::uint16_t>(static_cast<int>(height * 131070.0 + 1) / 2);
}

/// Row-major 16-bit greyscale image.
struct HeightImage {
    Int2 size{0};
    std::vector<std::uint16_t> pixels;
    /// The reason why `pixels` is empty.
    std::string loadError;
    /// Identifies the version of the file that was loaded.
    std::string fileSignature;
};

} // namespace warren
