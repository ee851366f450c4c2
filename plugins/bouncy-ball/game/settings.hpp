// The effect's parameters, as plain values. The enums are in the order of their choices.
#pragma once

#include "engine/canvas.hpp"

namespace bouncy {

enum class Style { flat, glossy, neon };
enum class Palette { plain, rainbow, candy, sunset, ocean, ember, aurora };
enum class ColorBy { chance, place, speed };
enum class Obstacles { none, pegs, bumpers };
enum class Flow { none, rain, fountain, swirl };
enum class Routine { hop, stir, tumble };

struct Settings {
    int count = 1;
    double radius = 24;
    double variety = 0;
    double playerScale = 1;
    double weight = 0.8;
    double bounciness = 0.6;

    double gravity = 100;
    double airDrag = 0.1;
    double groundDrag = 0.06;
    Obstacles obstacles = Obstacles::none;
    Flow flow = Flow::none;

    Rgb color = 0xFFCF5353;
    Rgb background = 0xFF000000;
    Style style = Style::flat;
    Palette palette = Palette::plain;
    ColorBy colorBy = ColorBy::chance;

    bool autoplay = true;
    Routine routine = Routine::hop;

    bool operator==(const Settings&) const = default;
};

} // namespace bouncy
