// The geometry that reading a model needs.
#pragma once

#include "scene/mesh.hpp"

#include <limits>
#include <span>

namespace rays {

/// Centres points and scales them to lie within 5 of the origin. It works in doubles, so that a small
/// thing far from the origin, as a surveyed building is, keeps its shape as floats.
class Framing {
public:
    /// Refuses a point that is infinite or NaN.
    void include(glm::dvec3 point);
    /// Good once every point is included.
    glm::vec3 fit(glm::dvec3 point) const;

private:
    glm::dvec3 low_{std::numeric_limits<double>::max()};
    glm::dvec3 high_{std::numeric_limits<double>::lowest()};
};

constexpr std::size_t maxPolygonCorners = 10'000;

/// Cuts a polygon of 3 or more corners, convex or not, into triangles that cover it, and gives three places
/// in `polygon` for each. There are always two triangles fewer than corners: Assimp's own cutter gives up on
/// some polygons, and leaves a hole.
void triangulate(std::span<const glm::dvec3> polygon, std::vector<std::uint32_t>& corners);

/// Replaces each normal that is zero, NaN or edge-on to its triangle. The new ones are smooth across gentle
/// edges and keep sharp ones sharp.
void completeNormals(Mesh& mesh);

/// Zero in place of infinity or NaN.
inline float finiteOrZero(double number) { return std::abs(number) < 1e30 ? static_cast<float>(number) : 0; }

} // namespace rays
