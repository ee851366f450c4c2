// Where fingers are, and where they have just been.
#pragma once

#include "light.hpp"

#include <map>

namespace terminal {

class Touches {
public:
    struct Touch {
        float strength = 0; ///< 1 under a finger
        Light color;        ///< the player's
    };

    void resize(int columns, int rows) {
        if (columns != cells_.width() || rows != cells_.height()) {
            cells_ = {columns, rows};
        }
    }

    void input(const idleglow::Input& input) {
        using Type = idleglow::Input::Type;
        constexpr std::size_t maxFingers = 4096; // input goes on in a pause, when no step takes it
        if (fingers_.size() >= maxFingers && !fingers_.contains({input.player, input.pointer})) {
            return;
        }
        if (input.type == Type::pointerDown || input.type == Type::pointerMove ||
            input.type == Type::pointerUp) {
            fingers_[{input.player, input.pointer}] = {.x = input.x,
                                                       .y = input.y,
                                                       .color = Light::of(input.color),
                                                       .down = input.type != Type::pointerUp};
        }
    }

    void step(double seconds) {
        for (Touch& touch : cells_.all()) {
            touch.strength = std::max(0.0F, touch.strength - static_cast<float>(seconds / 1.2));
        }
        // In rows. It shrinks in a crowd, so that each player can still find their own mark.
        const double crowd = std::max(1.0, static_cast<double>(fingers_.size()) / 4);
        const double radius = std::max(1.2, 0.09 * std::sqrt(cells_.width() * cells_.height() / crowd));
        for (const auto& [key, finger] : fingers_) {
            press(finger, radius);
        }
        marked_ = std::ranges::any_of(cells_.all(), [](const Touch& touch) { return touch.strength > 0; });
        std::erase_if(fingers_, [](const auto& entry) { return !entry.second.down; });
    }

    const Touch& at(int x, int y) const { return cells_(x, y); }
    /// From 0 to 1, from the top left.
    const Touch& atPlace(double x, double y) const {
        return at(static_cast<int>(x * cells_.width()), static_cast<int>(y * cells_.height()));
    }

    /// The players' colours, smoothed between cells.
    Light glowAt(double column, double row) const {
        const auto x = static_cast<int>(column - 0.5);
        const auto y = static_cast<int>(row - 0.5);
        const auto light = [this](int across, int down) {
            const Touch& touch = at(across, down);
            return touch.color * (touch.strength * touch.strength);
        };
        const auto along = [&](int down) {
            return light(x, down).towards(light(x + 1, down), column - 0.5 - x);
        };
        return marked_ ? along(y).towards(along(y + 1), row - 0.5 - y) : Light{};
    }

private:
    struct Finger {
        double x = 0;
        double y = 0;
        Light color;
        bool down = false;
    };

    void press(const Finger& finger, double radius) {
        const double column = finger.x * cells_.width() - 0.5;
        const double row = finger.y * cells_.height() - 0.5;
        for (auto y = static_cast<int>(row - radius); y <= row + radius; ++y) {
            for (auto x = static_cast<int>(column - 2 * radius); x <= column + 2 * radius; ++x) {
                const double across = (x - column) / 2;
                const auto strength =
                    static_cast<float>(1 - (across * across + (y - row) * (y - row)) / (radius * radius));
                if (cells_.contains(x, y) && strength > cells_(x, y).strength) {
                    cells_(x, y) = {.strength = strength, .color = finger.color};
                }
            }
        }
    }

    Field<Touch> cells_;
    bool marked_ = false;
    std::map<std::pair<std::uint32_t, std::uint32_t>, Finger> fingers_;
};

} // namespace terminal
