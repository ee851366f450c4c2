// The bodies of a crowd, laid out for the solver.
#pragma once

#include "lanes.hpp"

#include <vector>

namespace bouncy {

/// Moving bodies come first, then fixed ones. Every array has two spare slots at the end: passes take
/// bodies two at a time, and the unused lanes of a batch point at the first spare.
struct Particles {
    std::size_t moving = 0;
    std::size_t count = 0;

    std::vector<Float2> position;
    std::vector<Float2> velocity;
    std::vector<float> radius;
    std::vector<float> mass;
    std::vector<float> bounciness;
    std::vector<float> weight; ///< 0 for a fixed body

    Slot spare() const { return static_cast<Slot>(count); }
    bool fixed(Slot slot) const { return slot >= moving; }
};

} // namespace bouncy
