// Four numbers at a time. Every x86-64 and arm64 processor has these vectors, and only operations that
// IEEE 754 rounds exactly are used, so there is one code path and it gives the same bits everywhere.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <cstring>

#ifdef __SSE2__
#include <xmmintrin.h>
#endif

namespace bouncy {

constexpr int laneCount = 4;

using Floats = float __attribute__((vector_size(16)));
using Ints = std::int32_t __attribute__((vector_size(16))); ///< also what a comparison gives: -1 or 0

inline Floats splat(float value) { return Floats{value, value, value, value}; }

// GCC turns the plain forms into three or four instructions each on x86. The results are the same.
#ifdef __SSE2__
inline Floats lesser(Floats a, Floats b) { return _mm_min_ps(a, b); }
inline Floats greater(Floats a, Floats b) { return _mm_max_ps(a, b); }
inline Floats root(Floats value) { return _mm_sqrt_ps(value); }
#else
inline Floats lesser(Floats a, Floats b) { return a < b ? a : b; }
inline Floats greater(Floats a, Floats b) { return a > b ? a : b; }
inline Floats root(Floats value) {
    return Floats{std::sqrt(value[0]), std::sqrt(value[1]), std::sqrt(value[2]), std::sqrt(value[3])};
}
#endif

inline Floats between(Floats value, Floats low, Floats high) { return lesser(greater(value, low), high); }
inline Floats where(Ints mask, Floats value) {
    return __builtin_bit_cast(Floats, mask & __builtin_bit_cast(Ints, value));
}

inline bool any(Ints mask) {
    const auto halves = __builtin_bit_cast(std::array<std::uint64_t, 2>, mask);
    return (halves[0] | halves[1]) != 0;
}

template <class Vector>
Vector load(const void* from) {
    Vector value;
    std::memcpy(&value, from, sizeof value);
    return value;
}

template <class Vector>
void store(void* to, Vector value) {
    std::memcpy(to, &value, sizeof value);
}

/// A body's place in the solver's arrays.
using Slot = std::uint16_t;
using Slots = std::array<Slot, laneCount>;

struct Float2 {
    float x = 0;
    float y = 0;
};

/// For a vector that holds two points as x, y, x, y: each point's x + y, in both of its lanes.
inline Floats pairSums(Floats value) { return value + __builtin_shufflevector(value, value, 1, 0, 3, 2); }

/// Four points, a lane each.
struct Points {
    Floats x;
    Floats y;
};

inline Points operator+(Points a, Points b) { return {a.x + b.x, a.y + b.y}; }
inline Points operator-(Points a, Points b) { return {a.x - b.x, a.y - b.y}; }
inline Points operator*(Points a, Floats factor) { return {a.x * factor, a.y * factor}; }
inline Floats dot(Points a, Points b) { return a.x * b.x + a.y * b.y; }

// A Float2 travels as the bits of one double, which is a single load or store.
using Float2Pair = double __attribute__((vector_size(16)));

inline Points gather(const Float2* from, const Slots& slots) {
    const auto two = [from](Slot first, Slot second) {
        return __builtin_bit_cast(Floats,
                                  Float2Pair{load<double>(from + first), load<double>(from + second)});
    };
    const Floats low = two(slots[0], slots[1]);
    const Floats high = two(slots[2], slots[3]);
    return {__builtin_shufflevector(low, high, 0, 2, 4, 6), __builtin_shufflevector(low, high, 1, 3, 5, 7)};
}

inline void scatter(Float2* to, const Slots& slots, Points points) {
    const auto low = __builtin_bit_cast(Float2Pair, __builtin_shufflevector(points.x, points.y, 0, 4, 1, 5));
    const auto high = __builtin_bit_cast(Float2Pair, __builtin_shufflevector(points.x, points.y, 2, 6, 3, 7));
    store(to + slots[0], low[0]);
    store(to + slots[1], low[1]);
    store(to + slots[2], high[0]);
    store(to + slots[3], high[1]);
}

} // namespace bouncy
