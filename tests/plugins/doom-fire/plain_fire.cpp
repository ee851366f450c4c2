#include "plain_fire.hpp"

#include <algorithm>

namespace doom_fire {

PlainFire::PlainFire(const FireGrid& grid) : columns_(grid.columns()), rows_(grid.rows()) {
    for (int x = 0; x < columns_; ++x) {
        cells_.insert(cells_.end(), grid.column(x), grid.column(x) + rows_);
    }
}

void PlainFire::step(const Draws& draws) {
    // Locals, or the compiler would read each again after every store, and flatter the benchmark.
    const int columns = columns_;
    const int rows = rows_;
    Heat* const cells = cells_.data();
    for (int x = 0; x < columns; ++x) {
        const Draw* const luck = draws.column(x);
        for (int y = 1; y < rows; ++y) {
            const int heat = cells[x * rows + y];
            if (heat == 0 && (luck[y] & driftBit) == 0) {
                cells[x * rows + y - 1] = 0;
                continue;
            }
            int to = x + moveOf(luck[y]);
            if (to < 0 || to >= columns) {
                to = (to + 2 * columns) % columns;
            }
            cells[to * rows + y - 1] = static_cast<Heat>(std::max(0, heat - (luck[y] & lossMask)));
        }
    }
}

} // namespace doom_fire
