// Keeps the list of contacts complete as bodies move.
#pragma once

#include "contacts.hpp"
#include "grid.hpp"

namespace bouncy {

/// Each body has an anchor, which stays within half a margin of it, and a pair is listed for as long as its
/// anchors leave a gap of less than the margin. So only a body that strays from its anchor needs a search,
/// and a lasting contact keeps its load from one step to the next.
class Neighbours {
public:
    /// Forgets the anchors. The next update lists every pair anew.
    void reset(const Particles& particles, const Box& walls);

    /// Lists every pair that would overlap after moving for `duration` steps.
    void update(const Particles& particles, float duration, Contacts& contacts);

private:
    void moveAnchors(const Particles& particles, float duration);
    void addNewPairs(const Particles& particles, Slot mover, Contacts& contacts);

    float margin_ = 0;
    std::array<Grid, 2> grids_; ///< small and large bodies apart, so that a few large ones leave cells small
    std::vector<Float2> anchors_;
    std::vector<Float2> formerAnchors_; ///< as they were before this update
    std::vector<Slot> movers_;
    std::vector<Slot> found_;
};

} // namespace bouncy
