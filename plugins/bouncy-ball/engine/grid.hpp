// A uniform grid that finds the circles near a point.
#pragma once

#include "lanes.hpp"
#include "vec2.hpp"

#include <span>
#include <vector>

namespace bouncy {

/// Whether two circles, `offset` apart, lie within `reach`. The grid and the contacts must agree on this
/// to the last bit, or a pair would be listed twice or never.
template <class Offset, class Length>
auto within(Offset offset, Length reach) {
    return offset.x * offset.x + offset.y * offset.y < reach * reach;
}

class Grid {
public:
    Grid() = default;
    /// `margin` is the widest gap at which two circles count as near.
    Grid(std::vector<Slot> members, std::span<const float> radii, const Box& area, float margin);

    /// Files the members under these centres.
    void fill(std::span<const Float2> centres, std::span<const float> radii);

    /// Writes the members near a circle from `found` on, and returns the new end. There must be room for
    /// all the members and one more.
    Slot* findNear(Float2 centre, float radius, Slot* found) const;

private:
    struct Entry {
        Float2 centre;
        float radius = 0;
        Slot slot = 0;
    };

    int columnAt(float x) const;
    int rowAt(float y) const;

    std::vector<Slot> members_;
    Float2 origin_;
    float margin_ = 0;
    float largest_ = 0;
    float cellsPerUnit_ = 0;
    int columns_ = 1;
    int rows_ = 1;
    std::vector<std::uint32_t> cellOf_; ///< by member
    std::vector<Slot> starts_;          ///< by cell: its first entry
    std::vector<Entry> entries_;        ///< cell by cell, row by row
};

} // namespace bouncy
