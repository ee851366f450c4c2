#pragma once

#include "geometry.hpp"

#include <array>

namespace gpu_fire {

/// The edges of a tumbling cube, in perspective, a little below the middle of a map. However it has turned,
/// it fits in a circle whose diameter is `share` of the map's shorter side.
std::array<Segment, 12> cubeEdges(double seconds, Size map, double share);

} // namespace gpu_fire
