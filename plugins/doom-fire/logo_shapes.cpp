#include "logo_shapes.hpp"

#include <cmath>
#include <numbers>

namespace doom_fire {

namespace {

constexpr float halfTurn = std::numbers::pi_v<float>;

Shape placed(Shape shape, Corner at, float scale = 1) {
    for (Contour& contour : shape) {
        for (Corner& corner : contour) {
            corner = {at.x + corner.x * scale, at.y + corner.y * scale};
        }
    }
    return shape;
}

/// Adds an arc, from the angle `from` up to but not including `to`.
void addArc(Contour& contour, Corner centre, float radius, float from, float to) {
    constexpr int pieces = 64;
    for (int piece = 0; piece < pieces; ++piece) {
        const float angle = std::lerp(from, to, static_cast<float>(piece) / pieces);
        contour.push_back({centre.x + radius * std::cos(angle), centre.y + radius * std::sin(angle)});
    }
}

} // namespace

std::vector<Shape> wordmarkShapes() {
    // clang-format off
    const Shape i{{{0, 12}, {0, 76}, {-9, 84}, {10, 104}, {24, 90}, {24, 26}, {34, 18}, {16, -4}}};
    const Shape d{{{0, 16}, {0, 80}, {40, 103}, {48, 99}, {48, 134}, {39, 144}, {77, 168}, {72, 150}, {72, 26},
                   {82, 18}, {64, -4}, {50, 9}, {30, -4}},
                  {{24, 30}, {24, 85}, {48, 72}, {48, 23}, {42, 19}}};
    const Shape l{{{0, 12}, {0, 134}, {-9, 144}, {29, 168}, {24, 150}, {24, 26}, {34, 18}, {16, -4}}};
    const Shape e{{{0, 16}, {0, 80}, {42, 104}, {71, 64}, {24, 39}, {24, 31}, {42, 20}, {65, 33}, {70, 22},
                   {32, -4}},
                  {{24, 52}, {24, 83}, {29, 86}, {45, 63}}};
    const Shape g{{{0, 20}, {0, 80}, {40, 103}, {56, 95}, {79, 105}, {72, 84}, {72, -32}, {32, -58}, {-8, -36},
                   {10, -19}, {38, -35}, {48, -29}, {48, 12}, {28, 1}},
                  {{24, 34}, {24, 85}, {48, 72}, {48, 27}, {42, 23}}};
    const Shape o{{{0, 16}, {0, 80}, {42, 104}, {72, 84}, {72, 20}, {30, -4}},
                  {{24, 30}, {24, 85}, {48, 70}, {48, 15}}};
    const Shape w{{{0, 16}, {0, 76}, {-9, 84}, {10, 104}, {24, 90}, {24, 30}, {39, 20}, {48, 25}, {48, 76},
                   {40, 84}, {58, 104}, {72, 90}, {72, 30}, {88, 20}, {96, 24}, {96, 76}, {88, 84}, {106, 104},
                   {120, 90}, {120, 22}, {78, -4}, {55, 11}, {30, -4}}};
    // clang-format on
    return {placed(i, {0, 0}),   placed(d, {50, 0}),  placed(l, {150, 0}), placed(e, {200, 0}),
            placed(g, {288, 0}), placed(l, {386, 0}), placed(o, {436, 0}), placed(w, {534, 0})};
}

std::vector<Shape> flameShapes() {
    constexpr int pieces = 40;
    Contour flame;
    for (int piece = 0; piece < pieces; ++piece) {
        // A teardrop, from its tip round to its tip, which sways more the higher it is.
        const float angle = 2 * halfTurn * static_cast<float>(piece) / pieces;
        const float height = (1 + std::cos(angle)) / 2;
        const float across = 23 * std::sin(angle) * std::pow(std::abs(std::sin(angle / 2)), 1.6F);
        flame.push_back({across - 8 * height * std::sin(height * 5.4F), 74 * height - 19});
    }
    return {placed({flame}, logoWick)};
}

std::vector<Shape> moonShapes() {
    constexpr float radius = 164;
    constexpr float facing = 0.16F * halfTurn; // which way the horns point
    constexpr float gap = 0.26F * halfTurn;    // from there to either horn
    constexpr float offset = 50;               // of the circle that is cut away
    const Corner horn{radius * std::cos(gap) - offset, radius * std::sin(gap)};
    const float innerGap = std::atan2(horn.y, horn.x);
    Contour moon;
    addArc(moon, {}, radius, facing + gap, facing + 2 * halfTurn - gap);
    addArc(moon, {offset * std::cos(facing), offset * std::sin(facing)}, std::hypot(horn.x, horn.y),
           facing + 2 * halfTurn - innerGap, facing + innerGap);
    return {placed({moon}, {336, 25})};
}

std::vector<Shape> starShapes() {
    const Shape star{{{0, 1.25F},
                      {0.2F, 0.2F},
                      {1, 0},
                      {0.2F, -0.2F},
                      {0, -1.25F},
                      {-0.2F, -0.2F},
                      {-1, 0},
                      {-0.2F, 0.2F}}};
    return {placed(star, {482, 154}, 27), placed(star, {540, 134}, 14), placed(star, {590, 156}, 9)};
}

} // namespace doom_fire
