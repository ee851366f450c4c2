#pragma once

#include "fire_grid.hpp"
#include "random.hpp"

namespace doom_fire {

/// One cell's luck in one step: the rule's r in the top two bits, and the heat that it loses in the rest.
using Draw = std::uint8_t;

constexpr int drawShift = 6;
constexpr Draw lossMask = (1 << drawShift) - 1;

/// The random numbers of a step.
///
/// Making one for each cell would cost more than the step. So a deck holds draws in exactly the rule's
/// proportions, shuffled, and in each step each column cuts it at a random place and reads on from there.
class Draws {
public:
    /// An odd r loses `cooling` on average, and an even one nothing. The original's cooling is 1.
    Draws(std::uint64_t seed, double cooling);

    double cooling() const { return cooling_; }

    /// Cuts the deck anew for each column.
    void deal(int columns);
    /// The draws of a column by row. It can be read from -maxLanes up to maxRows.
    const Draw* column(int x) const { return deck_.data() + maxLanes + cuts_[x]; }

private:
    Random random_;
    double cooling_;
    std::vector<Draw> deck_;
    std::vector<std::uint32_t> cuts_;
};

} // namespace doom_fire
