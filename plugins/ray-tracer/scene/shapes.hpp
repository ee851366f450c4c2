// The solids that the built-in scenes are made of.
#pragma once

#include "scene/mesh.hpp"

#include <functional>
#include <numbers>

namespace rays {

constexpr float fullTurn = 2 * std::numbers::pi_v<float>;

/// Gives a point, or a colour, for each value from 0 to 1.
using Curve = std::function<glm::vec3(float)>;

Mesh sphere(float radius, const Material& material);

/// A tube round a closed curve, which must nowhere run straight. `paint` colours it along its length.
Mesh tube(const Curve& path, float radius, int segments, const Material& material, const Curve& paint = {});

/// A hoop that lies in the xy plane.
Mesh hoop(float radius, float thickness, const Material& material);

/// Adds a flat, coloured face whose corners run anticlockwise as seen from outside.
void addFacet(Mesh& mesh, std::initializer_list<glm::vec3> corners, glm::vec3 color);

} // namespace rays
