#pragma once

#include "field.hpp"
#include "noise.hpp"

namespace touch {

/// Places are shares of Size::unit from the middle of the sky, with y down and z away from the viewer.
inline float perspectiveAt(Vec3 place) { return 2.2F / (2.2F + std::max(place[2], -1.2F)); }
inline Vec2 projected(Vec3 place) { return Vec2{place[0], place[1]} * perspectiveAt(place); }

struct Bird {
    Vec3 home{};  ///< its place in the flat sheet
    Vec3 stray{}; ///< how far it is from its place in the folded sheet
    Vec3 strayVelocity{};
    Vec3 place{};
    Vec3 velocity{};
    float wingPhase = 0; ///< from 0 to 1
    float roll = 0;      ///< from 0, edge on, to 1, showing all of its wings
};

/// Birds keep to a thin sheet that wanders, twists and folds. They leave it to flee from falcons, and copy
/// their neighbours, so that a scare spreads through the flock.
class Flock {
public:
    struct Settings {
        Vec2 sky{1, 1}; ///< its width and height
        float size = 1;
        float folding = 1;
        float fear = 1;
    };

    explicit Flock(std::uint64_t seed) : random_(seed), clock_(random_.uniform(0, 1e5)) {}

    void setCount(int count);
    /// `threats` covers the sky. It holds the way to flee in x and y.
    void advance(float seconds, const Settings& settings, const Field<Vec2>& threats);

    /// New birds are left out until their first step.
    std::span<const Bird> birds() const { return std::span(birds_).first(placed_); }

private:
    Random random_;
    double clock_;
    std::vector<Bird> birds_;
    std::size_t placed_ = 0;   ///< how many of the birds have had a step
    Field<Float4> neighbours_; ///< sums of stray velocities, with a count in the fourth lane
};

} // namespace touch
