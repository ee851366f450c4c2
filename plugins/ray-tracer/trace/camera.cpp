#include "trace/camera.hpp"

#include <algorithm>

namespace rays {
namespace {

/// The nearest that the camera can stand, with the outline inside all four sides of its view.
double fittingDistance(const Scene& scene, double lens, double aspect) {
    constexpr double filled = 0.88;
    const double pitch = scene.pitchRadians;
    const glm::dvec3 back(0, std::sin(pitch), std::cos(pitch));
    const glm::dvec3 up(0, back.z, -back.y);
    const double slope = lens / filled;
    double distance = 1;
    for (const glm::dvec3& side :
         {back + up * slope, back - up * slope, back + glm::dvec3(slope / aspect, 0, 0)}) {
        for (const glm::vec2& circle : scene.outline) {
            distance = std::max(distance, circle.x * std::hypot(side.x, side.z) + circle.y * side.y);
        }
    }
    return distance;
}

} // namespace

Camera cameraFor(const Scene& scene, const Viewpoint& viewpoint, double focus, double aspect) {
    // A tall picture gets a wider lens, so that the camera need not back away into the fog.
    const double lens = scene.distance ? scene.lens : scene.lens * std::min(aspect, 1.0);
    const double distance = scene.distance ? *scene.distance : fittingDistance(scene, lens, aspect);
    const double pitch = scene.pitchRadians + viewpoint.pitchRadians;
    const double yaw = viewpoint.yawRadians;
    const glm::dvec3 back(std::sin(yaw) * std::cos(pitch), std::sin(pitch), std::cos(yaw) * std::cos(pitch));
    const glm::dvec3 right(std::cos(yaw), 0, -std::sin(yaw));
    return {viewpoint.target + back * distance * std::exp2(-viewpoint.zoom), right, glm::cross(right, back),
            -back, static_cast<float>(focus * lens)};
}

} // namespace rays
