// Optional: random numbers that a seed repeats with every compiler, which the standard's distributions do
// not.
#pragma once

#include <cstdint>

namespace idleglow {

/// The SplitMix64 generator. Seed it with Host::seed().
class Random {
public:
    explicit Random(std::uint64_t seed) : state_(seed) {}

    std::uint64_t next() {
        std::uint64_t bits = state_ += 0x9E3779B97F4A7C15;
        bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
        bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
        return bits ^ bits >> 31;
    }

    /// From 0 up to, but not including, `bound`.
    std::uint32_t below(std::uint32_t bound) {
        return static_cast<std::uint32_t>((next() >> 32) * bound >> 32);
    }

    /// From `low` up to, but not including, `high`.
    double uniform(double low = 0, double high = 1) {
        return low + (high - low) * static_cast<double>(next() >> 11) * 0x1p-53;
    }

    /// `value`, which is not negative, rounded up or down so that the mean is `value`.
    int roundEitherWay(double value) {
        return static_cast<int>(value + static_cast<double>(next() >> 32) * 0x1p-32);
    }

private:
    std::uint64_t state_;
};

} // namespace idleglow
