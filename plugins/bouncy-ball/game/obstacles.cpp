#include "obstacles.hpp"

namespace bouncy {
namespace {

constexpr std::uint64_t glowSteps = 48; // over before the world can rest

/// Staggered rows, about `pitch` apart, which keep `clearance` from the side walls.
std::vector<Stand> staggered(const Box& field, double pitch, double radius, double clearance) {
    const int gaps = static_cast<int>(field.width() / pitch);
    const double rowPitch = pitch * 0.866;
    const int rows = static_cast<int>(std::floor(field.height() / rowPitch)) + 1;
    std::vector<Stand> stands;
    for (int row = 0; row < rows && gaps > 0; ++row) {
        const double y = field.centre().y + (row - (rows - 1) / 2.0) * rowPitch;
        for (int column = 0; column <= gaps; ++column) {
            const double x = (column + (row % 2 == 0 ? 0.5 : 0)) * field.width() / gaps;
            if (std::min(x, field.width() - x) >= radius + clearance) {
                stands.push_back({{field.min.x + x, y}, radius});
            }
        }
    }
    return stands;
}

} // namespace

Peg::Peg(const Look& look, Vec2 centre, double radius, double tone) : look_(look), tone_(tone) {
    position = centre;
    shape.radius = radius;
    bounciness = 0;
    fixed = true;
}

double Peg::glow(std::uint64_t now) const {
    const double left = now < darkAt_ ? static_cast<double>(darkAt_ - now) / glowSteps : 0;
    return left * left;
}

void Peg::draw(Canvas& canvas, std::uint64_t now) const {
    const Rgb lit = mix(color(), 0xFFFFFF, 0.25);
    canvas.push_back({position, shape.radius, mix(0x39415A, lit, glow(now)), Finish::glossy});
    canvas.push_back({position, shape.radius * 3.5, mix(0, color(), 0.3 * glow(now)), Finish::halo});
}

void Peg::struck(Body& /*other*/, std::uint64_t now) { darkAt_ = now + glowSteps; }

void Bumper::draw(Canvas& canvas, std::uint64_t now) const {
    const double lit = glow(now);
    canvas.push_back({position, shape.radius, mix(color(), 0xFFFFFF, 0.7 * lit), Finish::flat});
    canvas.push_back({position, shape.radius * 0.88, mix(background(), color(), 0.08), Finish::flat});
    canvas.push_back(
        {position, shape.radius * 0.55, mix(background(), color(), 0.35 + 0.65 * lit), Finish::glossy});
    canvas.push_back({position, shape.radius * 2.8, mix(0, color(), 0.12 + 0.45 * lit), Finish::halo});
}

void Bumper::struck(Body& other, std::uint64_t now) {
    Peg::struck(other, now);
    const Vec2 offset = other.position - position;
    const Vec2 outward = offset * (1 / std::max(length(offset), 1e-9));
    other.velocity += outward * std::max(0.0, kickSpeed - dot(other.velocity, outward));
}

std::vector<Stand> standsFor(Obstacles kind, const Box& view, double largestRadius) {
    // In whole steps, so that they stay put while balls come and go and the radii follow.
    const double clearance = 8 * std::ceil(2.2 * largestRadius / 8);
    const auto rowsBetween = [&](double top, double bottom) {
        return Box{{view.min.x, view.min.y + std::max(top, clearance + 32)},
                   {view.max.x, view.max.y - std::max(bottom, clearance + 32)}};
    };
    switch (kind) {
    case Obstacles::pegs:
        return staggered(rowsBetween(60, 60), std::max(60.0, 1.3 * clearance + 12), 6, clearance);
    case Obstacles::bumpers:
        return staggered(rowsBetween(90, 90), std::max(210.0, 1.3 * clearance + 60), 30, clearance);
    case Obstacles::none: break;
    }
    return {};
}

void addObstacles(World& world, Obstacles kind, std::span<const Stand> stands, const Look& look) {
    for (const Stand& stand : stands) {
        const double tone = stand.centre.x / world.laws().walls.width();
        if (kind == Obstacles::bumpers) {
            world.add<Bumper>(look, stand.centre, stand.radius, tone);
        } else {
            world.add<Peg>(look, stand.centre, stand.radius, tone);
        }
    }
}

} // namespace bouncy
