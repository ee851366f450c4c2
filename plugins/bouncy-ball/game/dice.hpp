// Random numbers that are the same with every compiler, which the standard's distributions are not.
#pragma once

#include "engine/vec2.hpp"

#include <cstdint>

namespace bouncy {

/// The SplitMix64 generator.
class Dice {
public:
    explicit Dice(std::uint64_t seed) : state_(seed) {}

    /// From `low` up to `high`.
    double roll(double low = 0, double high = 1) {
        std::uint64_t bits = state_ += 0x9E3779B97F4A7C15U;
        bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9U;
        bits = (bits ^ bits >> 27) * 0x94D049BB133111EBU;
        return low + (high - low) * static_cast<double>((bits ^ bits >> 31) >> 11) * 0x1p-53;
    }

    Vec2 pointIn(const Box& box) { return {roll(box.min.x, box.max.x), roll(box.min.y, box.max.y)}; }

private:
    std::uint64_t state_;
};

} // namespace bouncy
