#include "fire_grid.hpp"

#include <algorithm>

namespace doom_fire {

FireGrid::FireGrid(int columns, int rows)
    : columns_(columns), rows_(rows), stride_(((rows - 1 + maxLanes - 1) / maxLanes + 1) * maxLanes),
      top_(stride_ - maxLanes - (rows - 1)), blocks_(columns * stride_ / maxLanes) {}

bool FireGrid::cold() const {
    for (int x = 0; x < columns_; ++x) {
        if (*std::max_element(column(x), column(x) + rows_) > 0) {
            return false;
        }
    }
    return true;
}

FireGrid FireGrid::resized(int columns, int rows) const {
    FireGrid result(columns, rows);
    for (int x = 0; x < columns; ++x) {
        const Heat* from = column(x * columns_ / columns);
        // Rounding up keeps the fuel to one row.
        for (int above = 0; above < rows; ++above) {
            result.at(x, rows - 1 - above) =
                from[rows_ - 1 - std::min(rows_ - 1, (above * rows_ + rows - 1) / rows)];
        }
    }
    return result;
}

void FireGrid::shift(int cells) {
    const int right = (cells % columns_ + columns_) % columns_;
    if (right == 0) {
        return;
    }
    std::vector<Heat> bottom(columns_);
    for (int x = 0; x < columns_; ++x) {
        bottom[x] = at(x, rows_ - 1);
    }
    std::rotate(blocks_.begin(), blocks_.end() - right * stride_ / maxLanes, blocks_.end());
    for (int x = 0; x < columns_; ++x) {
        at(x, rows_ - 1) = bottom[x];
    }
}

} // namespace doom_fire
