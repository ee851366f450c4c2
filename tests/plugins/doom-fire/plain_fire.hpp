#pragma once

#include "draws.hpp"

namespace doom_fire {

constexpr int moveOf(Draw draw) { return static_cast<std::int8_t>(draw) >> moveShift; }

/// The fire's rule as a plain scalar loop, over a plain array.
class PlainFire {
public:
    explicit PlainFire(const FireGrid& grid);

    void step(const Draws& draws);
    bool matches(const FireGrid& grid) const { return cells_ == PlainFire(grid).cells_; }

private:
    int columns_;
    int rows_;
    std::vector<Heat> cells_; ///< by columns, which is the order that the rule visits them in
};

} // namespace doom_fire
