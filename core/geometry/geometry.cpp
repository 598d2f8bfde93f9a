#include "core/geometry/geometry.h"

#include <glm/ext/matrix_transform.hpp>

#include <cmath>

namespace warren {

Face Placement::transformFace(Face local) const {
    const Int3 normal = transformDirection(getNormal(local));
    const int axis = normal.x != 0 ? 0 : normal.y != 0 ? 1 : 2;
    return makeFace(axis, normal[axis] > 0);
}

Mat4 Placement::toMatrix(Real3 cellSize) const {
    const auto makeColumn = [this](Int3 axis) { return Vec4(transformDirection(axis), 0); };
    return {makeColumn({1, 0, 0}), makeColumn({0, 1, 0}), makeColumn({0, 0, 1}), Vec4(Real3(position) * cellSize, 1)};
}

double Placement::transformYaw(double local) const {
    return std::fmod((mirror ? -local : local) + 90.0 * quarterTurns + 720, 360);
}

Mat4 makeTransformMatrix(Real3 position, Real3 rotation, Real3 scale) {
    glm::dmat4 transform = glm::translate(glm::dmat4{1}, position);
    for (const int axis : {1, 2, 0})
        if (rotation[axis] != 0)
            transform = glm::rotate(transform, glm::radians(rotation[axis]), Real3(getNormal(makeFace(axis, true))));
    return Mat4(glm::scale(transform, scale));
}

} // namespace warren
