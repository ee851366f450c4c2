// The base class of everything in a world. A new kind of body derives from it, and needs nothing else.
#pragma once

#include "canvas.hpp"
#include "laws.hpp"

#include <optional>

namespace bouncy {

struct Circle {
    double radius = 1;
};

/// What someone asks of a body during one step.
struct Controls {
    bool left = false;
    bool right = false;
    bool jump = false;
    std::optional<Vec2> carryTo;
};

class Body {
public:
    Body() = default;
    Body(const Body&) = delete;
    Body& operator=(const Body&) = delete;
    virtual ~Body() = default;

    /// `now` is the world's age in steps.
    virtual void draw(Canvas& canvas, std::uint64_t now) const = 0;
    /// The last part of a step, for a body that someone controls.
    virtual void answer(const Controls& /*controls*/, const Laws& /*laws*/) {}
    /// Tells a fixed body that `other` bounced off it during this step.
    virtual void struck(Body& /*other*/, std::uint64_t /*now*/) {}

    double mass() const { return weight * shape.radius * shape.radius; }

    // After changing these from outside a step, call World::wake.
    Vec2 position;
    Vec2 velocity;

    // After changing these, call World::reshaped.
    Circle shape;
    double weight = 1;       ///< over 0
    double bounciness = 0.6; ///< a collision takes the greater of the two
    bool fixed = false;      ///< nothing moves it

    /// Whether it had something to push off in the last step: the floor, or other bodies.
    bool supported = false;
};

} // namespace bouncy
