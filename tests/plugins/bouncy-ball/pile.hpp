// Measures of a heap of balls, shared by the tests and the benchmark.
#pragma once

#include "game/game.hpp"

namespace pile {

using namespace bouncy;

constexpr double wideWorld = worldHeight * 16 / 9;

/// Settings under which nothing but gravity acts.
inline Settings unattended(int count) { return {.count = count, .autoplay = false}; }

inline void run(Game& game, int steps) {
    for (int step = 0; step < steps; ++step) {
        game.step();
    }
}

/// Gives the seconds that it took, which is `mostSeconds` if the world never came to rest.
inline double runToRest(Game& game, double mostSeconds) {
    int steps = 0;
    do {
        game.step();
    } while (++steps < mostSeconds * stepsPerSecond && !game.world().resting());
    return static_cast<double>(steps) / stepsPerSecond;
}

inline std::vector<Disc> discsOf(const World& world) {
    std::vector<Disc> discs;
    for (const Body* body : world.bodies()) {
        discs.push_back({body->position, body->shape.radius});
    }
    return discs;
}

/// Over the pairs that overlap, in radii of the smaller of the two.
struct Overlap {
    double mean = 0;
    double worst = 0;
};

/// It sweeps from left to right, and shares nothing with the engine's own search.
inline Overlap overlapOf(std::vector<Disc> discs) {
    std::sort(discs.begin(), discs.end(),
              [](const Disc& a, const Disc& b) { return a.centre.x - a.radius < b.centre.x - b.radius; });
    Overlap overlap;
    int pairs = 0;
    const Disc* end = discs.data() + discs.size();
    for (const Disc* a = discs.data(); a != end; ++a) {
        for (const Disc* b = a + 1; b != end && b->centre.x - b->radius < a->centre.x + a->radius; ++b) {
            const double across = a->centre.x - b->centre.x;
            const double down = a->centre.y - b->centre.y;
            const double reach = a->radius + b->radius;
            if (across * across + down * down < reach * reach) {
                const double depth = (reach - std::hypot(across, down)) / std::min(a->radius, b->radius);
                overlap.mean += depth;
                overlap.worst = std::max(overlap.worst, depth);
                ++pairs;
            }
        }
    }
    overlap.mean /= std::max(pairs, 1);
    return overlap;
}

} // namespace pile
