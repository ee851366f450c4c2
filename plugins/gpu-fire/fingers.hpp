#pragma once

#include "geometry.hpp"

#include <cstdint>
#include <map>
#include <vector>

namespace gpu_fire {

struct Trails {
    std::vector<Segment> burning;
    std::vector<Segment> dousing;
};

/// Gathers where fingers go between one step and the next.
class Fingers {
public:
    /// The player, and which of their pointers.
    using Id = std::pair<std::uint32_t, std::uint32_t>;

    void press(Id id, Spot spot, bool douses);
    /// Ignores a finger that is not down.
    void move(Id id, Spot spot);
    void lift(Id id) { held_.erase(id); }

    /// Where fingers have been since the last call, and where they rest.
    Trails takeTrails();

private:
    struct Finger {
        Spot spot;
        bool douses = false;
    };

    void trace(Finger& finger, Spot to);

    std::map<Id, Finger> held_;
    Trails trails_;
};

} // namespace gpu_fire
