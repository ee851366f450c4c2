#include "spread.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "spread.cpp"
#include <hwy/foreach_target.h> // must come before highway.h

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace doom_fire::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::CappedTag<Heat, maxLanes>;

/// Stores the lanes of `heat` whose r is `wanted`.
HWY_INLINE void storeWhere(hn::Vec<Tag> r, int wanted, hn::Vec<Tag> heat, Heat* cells) {
    const Tag tag;
    const auto chosen = hn::Eq(r, hn::Set(tag, static_cast<Draw>(wanted << drawShift)));
    hn::Store(hn::IfThenElse(chosen, heat, hn::Load(tag, cells)), tag, cells);
}

// A cell writes only to the row above, which its own column has already read. So a column's cells do not
// depend on each other, and a vector of them is four masked stores: one for each value of r.
void spreadColumns(FireGrid& grid, const Draws& draws) {
    const Tag tag;
    const int lanes = static_cast<int>(hn::Lanes(tag));
    const int columns = grid.columns();
    const int bottom = grid.rows() - 1;
    const int firstRow = bottom - (bottom + lanes - 1) / lanes * lanes;
    const auto straightUp = hn::Set(tag, 1 << drawShift);
    const auto lossBits = hn::Set(tag, lossMask);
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
            const auto cold = hn::Eq(heat, hn::Zero(tag));
            if (hn::AllTrue(tag, cold)) {
                hn::Store(heat, tag, own + y);
                continue;
            }
            const auto draw = hn::LoadU(tag, luck + y + 1);
            const auto r = hn::IfThenElse(cold, straightUp, hn::AndNot(lossBits, draw));
            const auto cooled = hn::SaturatedSub(heat, hn::And(draw, lossBits));
            storeWhere(r, 0, cooled, right + y);
            storeWhere(r, 1, cooled, own + y);
            storeWhere(r, 2, cooled, left + y);
            storeWhere(r, 3, cooled, farLeft + y);
        }
        farLeft = left;
        left = own;
        own = right;
    }
}

} // namespace doom_fire::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace doom_fire {

HWY_EXPORT(spreadColumns);

void spread(FireGrid& grid, const Draws& draws) { HWY_DYNAMIC_DISPATCH(spreadColumns)(grid, draws); }

} // namespace doom_fire
#endif
