#include "pace.hpp"

namespace bouncy {
namespace {

constexpr double radiiPerSubstep = 1.5; // the farthest that the smallest body may move
constexpr double throwSpeed = 48;

// Work is bodies times substeps. A crowd may always have the lesser amount, to allow fast throws, and
// the greater one where its weight calls for it.
constexpr double spareWork = 16'000;
constexpr double mostWork = 160'000;
constexpr double fewestSubsteps = 3;
constexpr double mostSubsteps = 128;

// A pile's mean overlap, in radii, goes with (bodies for each unit of floor) * fall / substeps^2, whatever
// their size. This factor keeps it near 0.06.
constexpr double firmness = 2.2;

} // namespace

Pace paceFor(const MovingBodies& bodies, const Laws& laws) {
    const auto count = static_cast<double>(bodies.count);
    const Vec2 fall = laws.fall(bodies.greatestWeight);
    const Vec2 pull{std::abs(fall.x), std::abs(fall.y)};
    const double width = laws.walls.width();
    const double height = laws.walls.height();
    const double stride = radiiPerSubstep * bodies.smallestRadius;

    const double pressure = 2 * count * (pull.y / width + pull.x / height);
    const double forWeight = std::sqrt(firmness * pressure);
    const double forFalling = std::sqrt(2 * (pull.y * height + pull.x * width)) / stride;
    const double needed = std::max(forWeight, forFalling);
    const double wanted = std::min(std::max(throwSpeed / stride, 8.0), spareWork / count);
    const double allowed = std::clamp(std::floor(mostWork / count), fewestSubsteps, mostSubsteps);

    const double substeps = std::clamp(std::ceil(std::max(needed, wanted)), fewestSubsteps, allowed);
    const double met = needed > substeps ? substeps / needed : 1;
    return {static_cast<int>(substeps), stride * substeps, met * met, 1.5 * length(fall) * met * met + 0.01};
}

} // namespace bouncy
