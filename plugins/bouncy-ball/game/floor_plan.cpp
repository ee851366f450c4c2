#include "floor_plan.hpp"

namespace bouncy {

FloorPlan::FloorPlan(const Box& area, double typicalRadius)
    : area_(area), side_(std::max(2 * typicalRadius, std::sqrt(area.width() * area.height() / 50'000))),
      columns_(static_cast<int>(area.width() / side_) + 1),
      rows_(static_cast<int>(area.height() / side_) + 1),
      firstEntry_(static_cast<std::size_t>(columns_) * rows_, -1) {}

template <class Visit>
void FloorPlan::forEachCell(Vec2 centre, double radius, const Visit& visit) {
    const Vec2 at = centre - area_.min;
    const auto cell = [this](double along, int cells) {
        return std::clamp(static_cast<int>(along / side_), 0, cells - 1);
    };
    const int left = cell(at.x - radius, columns_);
    const int right = cell(at.x + radius, columns_);
    const int bottom = cell(at.y + radius, rows_);
    for (int row = cell(at.y - radius, rows_); row <= bottom; ++row) {
        for (int column = left; column <= right; ++column) {
            visit(firstEntry_[row * columns_ + column]);
        }
    }
}

void FloorPlan::occupy(Vec2 centre, double radius) {
    forEachCell(centre, radius, [&](int& first) {
        entries_.push_back({centre, radius, first});
        first = static_cast<int>(entries_.size()) - 1;
    });
}

double FloorPlan::deepestOverlap(Vec2 centre, double radius) {
    double deepest = 0;
    forEachCell(centre, radius, [&](int first) {
        for (int index = first; index >= 0; index = entries_[index].next) {
            const Entry& entry = entries_[index];
            deepest = std::max(deepest, radius + entry.radius - length(entry.centre - centre));
        }
    });
    return deepest;
}

Vec2 FloorPlan::claim(double radius, Random& random) {
    const int mostTries = spareTries_ > 0 ? 3000 : 20;
    const Box room = area_.inset(radius);
    Vec2 best = randomPointIn(random, room);
    double least = deepestOverlap(best, radius);
    for (int tries = 1; tries < mostTries && least > 0; ++tries, --spareTries_) {
        const Vec2 spot = randomPointIn(random, room);
        const double overlap = deepestOverlap(spot, radius);
        if (overlap < least) {
            least = overlap;
            best = spot;
        }
    }
    occupy(best, radius);
    return best;
}

} // namespace bouncy
