#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace doom_fire {

using Heat = std::uint8_t;

constexpr Heat maxHeat = 36;
/// The original's grid. Lengths and times are given for it, and scaled for any other.
constexpr int classicRows = 168;
constexpr int maxRows = 1080;
/// The most cells that a step takes at once.
constexpr int maxLanes = 64;

/// Heat, stored by columns, with y growing downwards.
///
/// Each column has spare cells above its top, which mean nothing, so that whole vectors reach from there
/// down to the row above the bottom one. The bottom cell starts a block of `maxLanes`, whose rest stays cold.
class FireGrid {
public:
    /// A cold grid.
    FireGrid(int columns, int rows);

    int columns() const { return columns_; }
    int rows() const { return rows_; }
    /// Cells from one column to the next.
    std::ptrdiff_t stride() const { return stride_; }

    Heat* column(int x) { return cells() + x * stride_ + top_; }
    const Heat* column(int x) const { return cells() + x * stride_ + top_; }
    Heat& at(int x, int y) { return column(x)[y]; }
    Heat at(int x, int y) const { return column(x)[y]; }

    bool cold() const;
    /// The same picture on a grid of another size.
    FireGrid resized(int columns, int rows) const;
    /// Moves all but the bottom row to the right, or to the left if `cells` is negative, wrapping round.
    void shift(int cells);

private:
    struct alignas(maxLanes) Block {
        std::array<Heat, maxLanes> cells;
    };

    Heat* cells() { return reinterpret_cast<Heat*>(blocks_.data()); }
    const Heat* cells() const { return reinterpret_cast<const Heat*>(blocks_.data()); }

    int columns_;
    int rows_;
    std::ptrdiff_t stride_;
    std::ptrdiff_t top_;
    std::vector<Block> blocks_;
};

} // namespace doom_fire
