// The engine: it owns the bodies and the loop.
#pragma once

#include "body.hpp"
#include "solver.hpp"

#include <functional>
#include <memory>

namespace bouncy {

struct Order {
    Body* body = nullptr;
    Controls controls;
};

/// A body alone follows the classic rules to the bit; with company it goes through the solver. Once nothing
/// has moved for half a second the world rests, and its steps do nothing until something wakes it.
class World {
public:
    static constexpr std::size_t mostBodies = 60'000;

    /// The body lasts until it is removed. Throws std::length_error beyond `mostBodies`.
    template <class Kind, class... Arguments>
    Kind& add(Arguments&&... arguments) {
        return static_cast<Kind&>(adopt(std::make_unique<Kind>(std::forward<Arguments>(arguments)...)));
    }
    void removeIf(const std::function<bool(const Body&)>& unwanted);

    const Laws& laws() const { return laws_; }
    void setLaws(const Laws& laws);

    /// Call after changing a body's position or velocity, or the orders.
    void wake();
    /// Call after changing anything else of a body, or moving a fixed one.
    void reshaped();

    void step(std::span<const Order> orders = {});
    void draw(Canvas& canvas) const;

    std::vector<const Body*> bodies() const;
    bool resting() const { return resting_; }
    /// The bodies that have moved in about the last half second.
    std::size_t awake() const { return awake_; }
    /// Steps taken while awake.
    std::uint64_t age() const { return age_; }
    const Pace& pace() const { return pace_; }
    /// Covers every position and velocity, to the bit.
    std::uint64_t stateHash() const;

private:
    struct Member {
        std::unique_ptr<Body> body;
        Slot slot = Solver::gone; ///< in the solver, when it was last reset
        Vec2 spot;                ///< where it last counted as moving
        std::uint64_t movedAt = 0;
    };

    Body& adopt(std::unique_ptr<Body> body);
    void prepareCrowd();
    void stepCrowd();
    void watchForRest();

    std::vector<Member> members_; ///< in drawing order
    Laws laws_;
    Solver solver_;
    std::vector<Body*> bySlot_;
    MovingBodies movingBodies_;
    Pace pace_;
    bool prepared_ = false;
    std::uint64_t age_ = 0;
    std::uint64_t wokenAt_ = 0;
    std::size_t awake_ = 0;
    bool resting_ = false;
};

} // namespace bouncy
