// Every triangle for every ray: too slow to use, and too plain to be wrong.
#pragma once

#include "trace/world.hpp"

namespace rays::oracle {

/// Möller and Trumbore's test, for both faces. `corners` are three to a triangle.
template <class Vector>
Hit nearestHit(const std::vector<Vector>& corners, Vector origin, Vector direction) {
    Hit nearest;
    for (std::size_t first = 0; first < corners.size(); first += 3) {
        const Vector edge1 = corners[first + 1] - corners[first];
        const Vector edge2 = corners[first + 2] - corners[first];
        const Vector across = glm::cross(direction, edge2);
        const auto inverse = 1 / glm::dot(edge1, across);
        const Vector offset = origin - corners[first];
        const auto u = glm::dot(offset, across) * inverse;
        if (!(u >= 0 && u <= 1)) {
            continue;
        }
        const Vector along = glm::cross(offset, edge1);
        const auto v = glm::dot(direction, along) * inverse;
        const auto distance = glm::dot(edge2, along) * inverse;
        if (v >= 0 && u + v <= 1 && distance > 0 && distance < nearest.distance) {
            nearest = {static_cast<float>(distance), 0, static_cast<std::uint32_t>(first / 3),
                       glm::vec2(u, v)};
        }
    }
    return nearest;
}

/// All of a scene's corners, where they are at this time.
template <class Vector>
std::vector<Vector> posedCorners(const Scene& scene, double seconds) {
    std::vector<Vector> corners;
    for (const Part& part : scene.parts) {
        const glm::dmat4 pose = part.pose(seconds);
        for (const glm::vec3& corner : part.mesh->corners) {
            corners.emplace_back(pose * glm::dvec4(corner, 1));
        }
    }
    return corners;
}

} // namespace rays::oracle
