// Keeps a show within a share of the processor, by its size and its frame rate.
#pragma once

#include <map>
#include <string>

namespace glow {

/// It steps through a fixed list of limits, and remembers each look's step. It expects cost to follow pixels
/// times frames. For any other cost, it overestimates a step up, which keeps it from going back and forth.
class CpuBudget {
public:
    struct Limits {
        double pixels;
        double fps;
        double speed; ///< of the effects' clocks, for those whose steps cost more than their frames
        bool operator==(const Limits&) const = default;
    };

    /// The show as it is with no limits.
    struct Show {
        std::string look; ///< the same for shows that cost about the same
        double pixels = 0;
        double fps = 0;
    };

    /// Call it about once a second, with the cores that `show` used under its present limits.
    void observe(const Show& show, double used, double budget);
    Limits limitsFor(const std::string& look) const;

private:
    struct State {
        std::size_t step = 0;
        int withRoom = 0;      ///< observations in a row with room for a step up
        int neededToClimb = 3; ///< how many of those it waits for
        int sinceOver = 0;     ///< observations since it was well over the budget, or climbed
        bool climbed = false;
        bool overTarget = false; ///< at the last observation
    };

    std::map<std::string, State> states_; ///< by look
};

} // namespace glow
