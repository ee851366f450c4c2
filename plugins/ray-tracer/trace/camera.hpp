// Where rays start, and which way they go.
#pragma once

#include "trace/world.hpp"

namespace rays {

/// How far the user has taken the camera from the scene's own view.
struct Viewpoint {
    double yawRadians = 0;
    double pitchRadians = 0;
    double zoom = 0;      ///< the distance halves for each 1
    glm::dvec3 target{0}; ///< the point that it looks at, and orbits

    bool operator==(const Viewpoint&) const = default;
};

struct Camera {
    glm::vec3 position;
    glm::vec3 right;
    glm::vec3 down;
    glm::vec3 forward;
    float focus;

    /// The ray (u, v, focus). v runs from -1 to 1 down the picture, and u across it on the same scale.
    Ray through(glm::vec2 point) const {
        return {position, right * point.x + down * point.y + forward * focus};
    }
};

/// At `focus` 1 and the default viewpoint, the whole scene fits a picture of this `aspect` as it turns.
Camera cameraFor(const Scene& scene, const Viewpoint& viewpoint, double focus, double aspect);

} // namespace rays
