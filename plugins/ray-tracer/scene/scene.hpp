// What is on show, how it moves, and where it is seen from.
#pragma once

#include "scene/mesh.hpp"

#include <functional>
#include <optional>

namespace rays {

enum class SceneId { knot, gyroscope, marbles, sponge, triangle };
enum class BackdropId { automatic, dusk, studio, neon, day, lagoon, black };
enum class UpAxis { automatic, y, z, x, minusY, minusZ, minusX };

struct Part {
    std::shared_ptr<const Mesh> mesh;
    /// Turns and moves the mesh, and does not stretch it.
    std::function<glm::mat4(double seconds)> pose;
};

/// Every scene is about 10 units across, round the origin, which the camera looks at from +z.
struct Scene {
    std::vector<Part> parts;
    float floorHeight = -5;
    BackdropId backdrop = BackdropId::dusk;

    /// The room that it needs in the picture: circles round the y axis, as (radius, height).
    std::vector<glm::vec2> outline;
    /// Puts the camera here whatever the picture's shape, in place of fitting the outline.
    std::optional<float> distance;
    float pitchRadians = 0.24F; ///< how far the camera looks down
    float lens = 2.4F;          ///< multiplies the user's focus

    std::size_t triangles() const;
};

Scene builtInScene(SceneId id);

/// A loaded model on a turntable, with the axis `up` pointing up.
Scene modelScene(std::shared_ptr<const Mesh> mesh, UpAxis up);

/// A rotation that loses nothing however large the angle has grown.
glm::mat4 turned(double radians, glm::vec3 axis);

} // namespace rays
