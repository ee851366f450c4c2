#include "spread.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "spread.cpp"
#include <hwy/foreach_target.h> // must come before highway.h

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace doom_fire::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::CappedTag<Heat, maxLanes>;

/// Stores the lanes of `heat` whose move is `wanted`.
HWY_INLINE void storeWhere(hn::Vec<Tag> moves, int wanted, hn::Vec<Tag> heat, Heat* cells) {
    const Tag tag;
    const auto chosen = hn::Eq(moves, hn::Set(tag, drawThatMoves(wanted)));
    hn::Store(hn::IfThenElse(chosen, heat, hn::Load(tag, cells)), tag, cells);
}

// A cell writes only to the row above, which its own column has already read. So a column's cells do not
// depend on each other, and a vector of them is four masked stores: one for each move.
template <bool anyDrift>
void spreadColumns(FireGrid& grid, const Draws& draws) {
    const Tag tag;
    const int lanes = static_cast<int>(hn::Lanes(tag));
    const int columns = grid.columns();
    const int bottom = grid.rows() - 1;
    const int firstRow = bottom - (bottom + lanes - 1) / lanes * lanes;
    const std::ptrdiff_t stride = grid.stride();
    Heat* const first = grid.column(0);

    Heat* farLeft = grid.column((2 * columns - 2) % columns);
    Heat* left = grid.column(columns - 1);
    Heat* own = first;
    for (int x = 0; x < columns; ++x) {
        Heat* const right = x + 1 < columns ? own + stride : first;
        const Draw* const luck = draws.column(x);
        for (int y = firstRow; y < bottom; y += lanes) {
            const auto heat = hn::LoadU(tag, own + y + 1);
            const auto draw = hn::LoadU(tag, luck + y + 1);
            const auto restless = anyDrift ? hn::Or(heat, hn::And(draw, hn::Set(tag, driftBit))) : heat;
            const auto straightUp = hn::Eq(restless, hn::Zero(tag));
            if (!anyDrift && hn::AllTrue(tag, straightUp)) {
                hn::Store(heat, tag, own + y);
                continue;
            }
            const auto moves = hn::IfThenZeroElse(straightUp, hn::And(draw, hn::Set(tag, moveMask)));
            const auto cooled = hn::SaturatedSub(heat, hn::And(draw, hn::Set(tag, lossMask)));
            storeWhere(moves, 1, cooled, right + y);
            storeWhere(moves, 0, cooled, own + y);
            storeWhere(moves, -1, cooled, left + y);
            storeWhere(moves, -2, cooled, farLeft + y);
        }
        farLeft = left;
        left = own;
        own = right;
    }
}

void spreadGrid(FireGrid& grid, const Draws& draws) {
    draws.anyDrift() ? spreadColumns<true>(grid, draws) : spreadColumns<false>(grid, draws);
}

} // namespace doom_fire::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace doom_fire {

HWY_EXPORT(spreadGrid);

void spread(FireGrid& grid, const Draws& draws) { HWY_DYNAMIC_DISPATCH(spreadGrid)(grid, draws); }

} // namespace doom_fire
#endif
