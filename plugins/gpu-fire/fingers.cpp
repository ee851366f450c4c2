#include "fingers.hpp"

#include <utility>

namespace gpu_fire {

void Fingers::press(Id id, Spot spot, bool douses) { trace(held_[id] = {spot, douses}, spot); }

void Fingers::move(Id id, Spot spot) {
    if (const auto found = held_.find(id); found != held_.end()) {
        trace(found->second, spot);
    }
}

Trails Fingers::takeTrails() {
    Trails taken = std::exchange(trails_, {});
    for (const auto& [id, finger] : held_) {
        (finger.douses ? taken.dousing : taken.burning).push_back({finger.spot, finger.spot});
    }
    return taken;
}

void Fingers::trace(Finger& finger, Spot to) {
    constexpr std::size_t maxSegments = 512; // input goes on in a pause, when no step takes it
    auto& trail = finger.douses ? trails_.dousing : trails_.burning;
    if (trail.size() < maxSegments) {
        trail.push_back({finger.spot, to});
    }
    finger.spot = to;
}

} // namespace gpu_fire
