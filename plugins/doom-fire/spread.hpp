#pragma once

#include "draws.hpp"

namespace doom_fire {

/// One step of the fire's rule, in place, with the widest vectors that this processor has.
///
/// Columns go left to right, and each from its second row down. A cold cell makes the one above it cold,
/// unless it drifts. Any other puts its heat, less its draw's loss, at (x + 1 - r, y - 1), where x wraps
/// round. `draws` must have been dealt for the grid's columns.
void spread(FireGrid& grid, const Draws& draws);

} // namespace doom_fire
