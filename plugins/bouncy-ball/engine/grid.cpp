#include "grid.hpp"

namespace bouncy {

Grid::Grid(std::vector<Slot> members, std::span<const float> radii, const Box& area, float margin)
    : members_(std::move(members)), origin_{static_cast<float>(area.min.x), static_cast<float>(area.min.y)},
      margin_(margin), cellOf_(members_.size()), entries_(members_.size()) {
    for (const Slot slot : members_) {
        largest_ = std::max(largest_, radii[slot]);
    }
    // A few small bodies in a wide world must not pay for clearing a fine grid.
    const double mostCells = 6.0 * static_cast<double>(members_.size() + 1);
    const double side =
        std::max<double>(2 * largest_ + margin, std::sqrt(area.width() * area.height() / mostCells));
    cellsPerUnit_ = static_cast<float>(1 / side);
    columns_ = static_cast<int>(area.width() / side) + 1;
    rows_ = static_cast<int>(area.height() / side) + 1;
    starts_.resize(static_cast<std::size_t>(columns_) * rows_ + 1);
}

inline int Grid::columnAt(float x) const {
    return std::clamp(static_cast<int>((x - origin_.x) * cellsPerUnit_), 0, columns_ - 1);
}

inline int Grid::rowAt(float y) const {
    return std::clamp(static_cast<int>((y - origin_.y) * cellsPerUnit_), 0, rows_ - 1);
}

void Grid::fill(std::span<const Float2> centres, std::span<const float> radii) {
    std::fill(starts_.begin(), starts_.end(), Slot{0});
    for (std::size_t member = 0; member < members_.size(); ++member) {
        const Float2 centre = centres[members_[member]];
        cellOf_[member] = rowAt(centre.y) * columns_ + columnAt(centre.x);
        ++starts_[cellOf_[member]];
    }
    Slot total = 0;
    for (Slot& start : starts_) {
        start = total += start;
    }
    for (std::size_t member = 0; member < members_.size(); ++member) {
        const Slot slot = members_[member];
        entries_[--starts_[cellOf_[member]]] = {centres[slot], radii[slot], slot};
    }
}

Slot* Grid::findNear(Float2 centre, float radius, Slot* found) const {
    if (members_.empty()) {
        return found;
    }
    const float range = (radius + largest_ + margin_) * 1.001F;
    const int left = columnAt(centre.x - range);
    const int right = columnAt(centre.x + range);
    const int bottom = rowAt(centre.y + range);
    for (int row = rowAt(centre.y - range); row <= bottom; ++row) {
        const Entry* end = entries_.data() + starts_[row * columns_ + right + 1];
        for (const Entry* entry = entries_.data() + starts_[row * columns_ + left]; entry != end; ++entry) {
            *found = entry->slot;
            found += within(Float2{entry->centre.x - centre.x, entry->centre.y - centre.y},
                            radius + entry->radius + margin_);
        }
    }
    return found;
}

} // namespace bouncy
