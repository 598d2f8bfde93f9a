#pragma once

#include "core/scene/scene.h"

#include <optional>

namespace warren {

/// Returns the distance to the nearest front-facing solid triangle.
inline std::optional<float> castRay(const Scene& scene, Vec3 origin, Vec3 direction) {
    std::optional<float> nearest;
    for (const Instance& instance : scene.instances) {
        if (!instance.solid)
            continue;
        const Mat4 toLocal = glm::inverse(instance.transform);
        const Vec3 localOrigin(toLocal * Vec4(origin, 1));
        const Vec3 localDirection(toLocal * Vec4(direction, 0));
        for (const MeshPart& part : scene.meshes[instance.meshIndex]->parts) {
            for (std::size_t offset = 0; offset < part.indices.size(); offset += 3) {
                const auto getVertex = [&](std::size_t index) {
                    return part.vertices[part.indices[offset + index]].position - localOrigin;
                };
                const Vec3 a = getVertex(0);
                const Vec3 b = getVertex(1);
                const Vec3 c = getVertex(2);
                if (glm::dot(glm::cross(a, b), localDirection) > 0 || glm::dot(glm::cross(b, c), localDirection) > 0 ||
                    glm::dot(glm::cross(c, a), localDirection) > 0)
                    continue;
                const Vec3 normal = glm::cross(b - a, c - a);
                if (const float distance = glm::dot(a, normal) / glm::dot(localDirection, normal); distance >= 0)
                    nearest = std::min(distance, nearest.value_or(distance));
            }
        }
    }
    return nearest;
}

} // namespace warren
