#pragma once

#include <cstdint>

namespace doom_fire {

/// SplitMix64. The standard's distributions differ between libraries, and a seed must not.
class Random {
public:
    explicit Random(std::uint64_t seed) : state_(seed) {}

    /// From 0 up to, but not including, `bound`.
    std::uint32_t below(std::uint32_t bound) {
        return static_cast<std::uint32_t>((next() >> 32) * bound >> 32);
    }

    /// `value`, which is not negative, rounded up or down so that the mean is `value`.
    int roundEitherWay(double value) {
        return static_cast<int>(value + static_cast<double>(next() >> 32) * 0x1p-32);
    }

    std::uint64_t next() {
        std::uint64_t bits = state_ += 0x9E3779B97F4A7C15;
        bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
        bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
        return bits ^ bits >> 31;
    }

private:
    std::uint64_t state_;
};

} // namespace doom_fire
