// How finely a crowd's step is divided.
#pragma once

#include "laws.hpp"

#include <cstddef>

namespace bouncy {

/// What the pace depends on, of the bodies that move.
struct MovingBodies {
    std::size_t count = 0;
    double smallestRadius = 0;
    double greatestWeight = 0;
};

struct Pace {
    int substeps = 1;
    double topSpeed = 0;     ///< any faster, and one body could pass through another
    double gravityShare = 1; ///< under 1 for a pile that would otherwise need more substeps than it may have
    double leastBounce = 0;  ///< slower meetings do not bounce, or nothing would ever lie still
};

/// Enough substeps for the crowd to bear its own weight, and to fall the height of the world.
Pace paceFor(const MovingBodies& bodies, const Laws& laws);

} // namespace bouncy
