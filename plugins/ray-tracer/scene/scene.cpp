#include "scene/scene.hpp"

#include <glm/ext/matrix_transform.hpp>

#include <array>
#include <numbers>

namespace rays {
namespace {

/// The rotation that takes `up` to +y.
glm::mat3 uprighting(UpAxis up) {
    switch (up) {
    case UpAxis::z: return {1, 0, 0, 0, 0, -1, 0, 1, 0};
    case UpAxis::x: return {0, 1, 0, -1, 0, 0, 0, 0, 1};
    case UpAxis::minusY: return {-1, 0, 0, 0, -1, 0, 0, 0, 1};
    case UpAxis::minusZ: return {1, 0, 0, 0, 0, 1, 0, -1, 0};
    case UpAxis::minusX: return {0, -1, 0, 1, 0, 0, 0, 0, 1};
    default: return glm::mat3(1);
    }
}

} // namespace

std::size_t Scene::triangles() const {
    std::size_t count = 0;
    for (const Part& part : parts) {
        count += part.mesh->triangles();
    }
    return count;
}

glm::mat4 turned(double radians, glm::vec3 axis) {
    return glm::rotate(glm::mat4(1), static_cast<float>(std::remainder(radians, 2 * std::numbers::pi)), axis);
}

Scene modelScene(std::shared_ptr<const Mesh> mesh, UpAxis up) {
    const glm::mat3 upright = uprighting(up);
    Scene scene;
    scene.backdrop = BackdropId::studio;
    scene.floorHeight = 0;

    // The widest corner in each thin layer stands for that layer.
    constexpr int layers = 101;
    std::array<glm::vec2, layers> widest{};
    for (const glm::vec3& corner : mesh->corners) {
        const glm::vec3 point = upright * corner;
        const float radius = glm::length(glm::vec2(point.x, point.z));
        glm::vec2& layer = widest[glm::clamp(static_cast<int>(point.y * 10 + 50.5F), 0, layers - 1)];
        if (radius >= layer.x) {
            layer = {radius, point.y};
        }
        scene.floorHeight = std::min(scene.floorHeight, point.y);
    }
    scene.outline.assign(widest.begin(), widest.end());
    scene.floorHeight -= 0.01F; // or a flat underside and the floor would speckle each other
    if (scene.floorHeight > -1) {
        scene.pitchRadians = 0.6F; // a flat thing shows little from the side
    }
    scene.parts.push_back({std::move(mesh), [upright](double seconds) {
                               return turned(0.5 + 0.4 * seconds, {0, 1, 0}) * glm::mat4(upright);
                           }});
    return scene;
}

} // namespace rays
