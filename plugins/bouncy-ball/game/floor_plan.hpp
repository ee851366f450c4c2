// Finds room for new balls.
#pragma once

#include "random_point.hpp"

#include <vector>

namespace bouncy {

class FloorPlan {
public:
    /// `typicalRadius` only sizes the index.
    FloorPlan(const Box& area, double typicalRadius);

    void occupy(Vec2 centre, double radius);
    /// Takes a random spot that is free, or the least crowded one that it came across.
    Vec2 claim(double radius, Random& random);

private:
    struct Entry {
        Vec2 centre;
        double radius = 0;
        int next = -1; ///< in the same cell
    };

    template <class Visit>
    void forEachCell(Vec2 centre, double radius, const Visit& visit);
    double deepestOverlap(Vec2 centre, double radius);

    Box area_;
    double side_;
    int columns_;
    int rows_;
    std::vector<int> firstEntry_; ///< by cell; a circle is in every cell that its square touches
    std::vector<Entry> entries_;
    int spareTries_ = 3'000'000; ///< bounds the time spent on a world that has no room left
};

} // namespace bouncy
