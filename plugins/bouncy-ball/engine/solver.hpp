// Moves a crowd of colliding bodies: soft impulses, warm-started, in substeps.
#pragma once

#include "laws.hpp"
#include "neighbours.hpp"
#include "pace.hpp"

namespace bouncy {

/// A moving body bounced off a fixed one.
struct Hit {
    Slot moving = 0;
    Slot fixed = 0;
};

class Solver {
public:
    static constexpr Slot gone = 0xFFFF;

    /// Starts on a new set of bodies, at least one of which moves. `slotsNow` gives the new slot of each of
    /// the former bodies, or `gone`: their contacts keep their loads, so a pile does not sag.
    void reset(Particles particles, const Box& walls, std::span<const Slot> slotsNow);

    void step(const Laws& laws, const Pace& pace);

    /// Positions and velocities may be changed between steps.
    Particles& particles() { return particles_; }
    /// Those of the last step.
    std::span<const Hit> hits() const { return hits_; }

    /// Whether other bodies were pressing on this one as the last step ended.
    bool pressed(std::size_t slot) const { return contactPush_[slot].x != 0 || contactPush_[slot].y != 0; }

private:
    struct Substep;

    void bounceAndRelax(const Substep& substep);
    void accelerate(const Substep& substep);
    void pushApart(const Substep& substep);
    void move(const Substep& substep);
    void noteHits(const Batch& batch, Ints bounced);

    Particles particles_;
    Neighbours neighbours_;
    Contacts contacts_;
    std::vector<Hit> hits_;
    int substeps_ = 1; ///< of the step that the loads come from

    // By body. A fixed body's room is the one point where it is.
    std::vector<Float2> roomMin_;
    std::vector<Float2> roomMax_;
    std::vector<Float2> contactPush_; ///< what the loads of its contacts add to its velocity
    std::vector<Float2> wallPush_;    ///< what the walls have added in this substep
};

} // namespace bouncy
