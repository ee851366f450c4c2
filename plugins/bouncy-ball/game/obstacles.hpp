// The fixed bodies: pegs and bumpers, and where they stand.
#pragma once

#include "engine/world.hpp"
#include "look.hpp"

namespace bouncy {

/// Lights up when it is struck.
class Peg : public Body {
public:
    /// The look must outlast the peg.
    Peg(const Look& look, Vec2 centre, double radius, double tone);

    void draw(Canvas& canvas, std::uint64_t now) const override;
    void struck(Body& other, std::uint64_t now) override;

protected:
    /// From 1 when just struck, down to 0.
    double glow(std::uint64_t now) const;
    Rgb color() const { return look_.color(tone_); }
    Rgb background() const { return look_.background(); }

private:
    const Look& look_;
    double tone_;
    std::uint64_t darkAt_ = 0;
};

/// Kicks away whatever strikes it, as in a pinball table.
class Bumper : public Peg {
public:
    static constexpr double kickSpeed = 4;

    using Peg::Peg;

    void draw(Canvas& canvas, std::uint64_t now) const override;
    void struck(Body& other, std::uint64_t now) override;
};

/// Where one obstacle stands.
struct Stand {
    Vec2 centre;
    double radius = 0;

    bool operator==(const Stand&) const = default;
};

/// They stand far enough apart, and from the walls, for the largest ball to pass.
std::vector<Stand> standsFor(Obstacles kind, const Box& view, double largestRadius);

void addObstacles(World& world, Obstacles kind, std::span<const Stand> stands, const Look& look);

} // namespace bouncy
