#include "flow.hpp"

namespace bouncy {
namespace {

double secondsOf(const Table& table) { return static_cast<double>(table.world().age()) / stepsPerSecond; }

/// A ball that has fallen out of sight comes back from above.
void rain(Table& table, Dice& dice) {
    const Box& walls = table.world().laws().walls;
    const Box& view = table.view();
    for (Ball* ball : table.balls()) {
        const double radius = ball->shape.radius;
        if (ball->position.y - radius > view.max.y && !ball->held) {
            ball->position = dice.pointIn(Box{walls.min, {walls.max.x, view.min.y}}.inset(radius));
            ball->velocity = {0, 0.5};
        }
    }
}

/// Swaying jets in the floor, about a screen's height apart, which swell and sink in turn.
void fountain(Table& table) {
    constexpr double halfWidth = 20;
    constexpr double height = 150;
    const Box& view = table.view();
    const double jets = std::max(1.0, std::floor(view.width() / 340));
    const double spacing = view.width() / jets;
    const double fall =
        length(table.world().laws().fall(table.houseBall().weight * table.world().pace().gravityShare));
    const double fullSpeed = std::max(3.0, std::sqrt(2 * fall * worldHeight));
    const double seconds = secondsOf(table);
    for (Ball* ball : table.balls()) {
        const double jet = std::floor(ball->position.x / spacing);
        const double aside = ball->position.x - (jet + 0.5) * spacing;
        if (ball->position.y > view.max.y - height && std::abs(aside) < halfWidth + ball->shape.radius) {
            const double speed = fullSpeed * (0.8 + 0.17 * wave(seconds / 9 + jet / jets));
            const Vec2 stream{speed * 0.16 * wave(seconds / 5.3 + jet * 0.37), -speed};
            ball->velocity += (stream - ball->velocity) * 0.12;
        }
    }
}

/// A row of eddies whose borders swing to and fro, which folds the balls into ever new streaks.
void swirl(Table& table) {
    constexpr double speed = 2.4;
    constexpr double grip = 0.09;
    const Box& view = table.view();
    const double eddies = std::max(1.0, std::floor(view.width() / 450));
    const double swing = 0.25 * wave(secondsOf(table) / 11);
    const double slenderness = eddies * view.height() / view.width();
    for (Ball* ball : table.balls()) {
        const double x = ball->position.x / view.width();
        const double across = eddies * (x + swing * wave(x / 2)) / 2;
        const double stretch = 1 + swing * 3.14 * wave(x / 2 + 0.25);
        const double down = ball->position.y / view.height() / 2;
        const Vec2 current{-wave(across) * wave(down + 0.25),
                           wave(across + 0.25) * wave(down) * stretch * slenderness};
        ball->velocity += (current * speed - ball->velocity) * grip;
    }
}

} // namespace

void applyFlow(Flow flow, Table& table, Dice& dice) {
    switch (flow) {
    case Flow::rain: rain(table, dice); break;
    case Flow::fountain: fountain(table); break;
    case Flow::swirl: swirl(table); break;
    case Flow::none: break;
    }
}

} // namespace bouncy
