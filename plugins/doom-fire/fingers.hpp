#pragma once

#include "fire_grid.hpp"

#include <map>
#include <optional>

namespace doom_fire {

/// A place on the screen, each way from 0 to 1.
struct Spot {
    double x = 0;
    double y = 0;
};

enum class Touch { paint, douse };

struct Brush {
    Touch touch = Touch::paint;
    double radius = 0; ///< as a share of the height
};

/// Fingers on the fire. One that paints leaves embers, which burn on for a moment after it has passed.
class Fingers {
public:
    /// The player, and which of their pointers.
    using Id = std::pair<std::uint32_t, std::uint32_t>;

    void press(FireGrid& grid, Id id, Spot spot, Brush brush);
    /// Ignores a finger that is not down.
    void move(FireGrid& grid, Id id, Spot spot);
    void lift(Id id) { held_.erase(id); }

    /// Applies the embers and the fingers that are down, as `steps` of the classic grid pass.
    void burn(FireGrid& grid, double steps);

private:
    struct Finger {
        Spot spot;
        Brush brush;
    };

    void dab(FireGrid& grid, const Finger& finger);
    void fitEmbers(const FireGrid& grid);

    std::map<Id, Finger> held_;
    std::optional<FireGrid> embers_;
    int hottestEmber_ = 0;
    double coolingOwed_ = 0;
};

} // namespace doom_fire
