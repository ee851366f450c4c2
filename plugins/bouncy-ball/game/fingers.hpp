// Fingers that grab, carry and throw balls.
#pragma once

#include "ball.hpp"
#include "engine/world.hpp"

#include <map>

namespace bouncy {

struct FingerId {
    std::uint32_t player = 0;
    std::uint32_t pointer = 0;

    bool operator<(const FingerId& other) const {
        return player != other.player ? player < other.player : pointer < other.pointer;
    }
};

/// A finger takes the ball under it, or a handful of small ones. One that lands on nothing takes the first
/// that it meets.
class Fingers {
public:
    void press(FingerId id, Vec2 at);
    void move(FingerId id, Vec2 to);
    /// What it held flies on at the speed of the finger.
    void lift(FingerId id, Vec2 at);
    void liftAllOf(std::uint32_t player);

    /// Call before a ball is removed. Without one, lets go of them all.
    void letGo(const Ball* ball = nullptr);

    /// Once a step: grabs, and adds an order for each ball that is held.
    void carry(std::span<Ball* const> balls, std::vector<Order>& orders);

    bool any() const { return !fingers_.empty(); }

private:
    /// Long enough to even out events that arrive in bursts, and short enough to follow a flick.
    static constexpr std::size_t trailSteps = 10;

    struct Grip {
        Ball* ball = nullptr;
        Vec2 offset;
    };

    struct Finger {
        Vec2 at;
        std::vector<Vec2> trail; ///< where it was in the last steps, oldest first
        std::vector<Grip> grips;
    };

    static void grab(Finger& finger, std::span<Ball* const> balls);

    std::map<FingerId, Finger> fingers_;
    std::size_t steps_ = 0;
};

} // namespace bouncy
