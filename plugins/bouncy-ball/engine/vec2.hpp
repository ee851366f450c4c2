// Plane geometry in world units. y grows downwards.
#pragma once

#include <algorithm>
#include <cmath>

namespace bouncy {

struct Vec2 {
    double x = 0;
    double y = 0;

    bool operator==(const Vec2&) const = default;
};

inline Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
inline Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
inline Vec2 operator*(Vec2 a, double factor) { return {a.x * factor, a.y * factor}; }
inline Vec2& operator+=(Vec2& a, Vec2 b) { return a = a + b; }
inline double dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
inline double length(Vec2 a) { return std::sqrt(dot(a, a)); }

/// `a`, shortened if it is longer than `most`.
inline Vec2 limited(Vec2 a, double most) { return dot(a, a) > most * most ? a * (most / length(a)) : a; }

/// The sine of an angle in turns, to 0.002. The C library's rounds differently from one processor to the
/// next, which would show in the state.
inline double wave(double turns) {
    const double phase = 2 * (turns - std::floor(turns)) - 1;
    const double arch = 4 * phase * (std::abs(phase) - 1);
    return arch * (0.775 + 0.225 * std::abs(arch));
}

struct Box {
    Vec2 min;
    Vec2 max;

    bool operator==(const Box&) const = default;
    double width() const { return max.x - min.x; }
    double height() const { return max.y - min.y; }
    Vec2 centre() const { return (min + max) * 0.5; }
    Box inset(double margin) const { return {min + Vec2{margin, margin}, max - Vec2{margin, margin}}; }
    Vec2 nearest(Vec2 point) const {
        return {std::max(min.x, std::min(point.x, max.x)), std::max(min.y, std::min(point.y, max.y))};
    }
};

} // namespace bouncy
