// What holds for every body in a world. Lengths are units, and velocities are units a step.
#pragma once

#include "vec2.hpp"

namespace bouncy {

constexpr int stepsPerSecond = 120;
constexpr double worldHeight = 600;

struct Laws {
    Box walls{{0, 0}, {800, worldHeight}};
    double gravity = 100;
    Vec2 down{0, 1}; ///< up to 1 long; shorter weakens gravity, as on a table that is nearly level
    double airDrag = 0.1;
    double groundDrag = 0.06;

    bool operator==(const Laws&) const = default;

    /// What one step adds to the velocity of a body of this weight.
    Vec2 fall(double weight) const { return down * (gravity * weight / stepsPerSecond); }
    /// What one step leaves of a velocity.
    double airFactor() const { return 1 - airDrag / stepsPerSecond; }

    /// Points at the floor: the wall that gravity pulls towards most.
    Vec2 floorward() const {
        if (std::abs(down.x) > std::abs(down.y)) {
            return {down.x > 0 ? 1.0 : -1.0, 0};
        }
        return {0, down.y < 0 ? -1.0 : 1.0};
    }
};

} // namespace bouncy
