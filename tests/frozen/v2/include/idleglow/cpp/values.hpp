// Plain values of the C++ layer.
#pragma once

#include "../idleglow.h"

#include <algorithm>
#include <cstdint>
#include <string_view>

namespace idleglow {

/// 0xAARRGGBB. It can be stored in an opaque frame as it is. A transparent frame takes premultiplied().
using Color = std::uint32_t;

/// An opaque colour from channels of 0 to 1. Values outside that range are clamped.
constexpr Color rgb(double red, double green, double blue) {
    const auto channel = [](double value) {
        return value > 0 ? (static_cast<Color>(std::min(value, 1.0) * 510) + 1) / 2 : Color{0};
    };
    return 0xFF000000U | channel(red) << 16 | channel(green) << 8 | channel(blue);
}

/// `share` of the way from one colour to the other, in all four channels.
constexpr Color blend(Color from, Color to, double share) {
    const auto weight = static_cast<Color>(std::clamp(share, 0.0, 1.0) * 256);
    const auto lanes = [&](int shift) {
        return ((from >> shift & 0xFF00FF) * (256 - weight) + (to >> shift & 0xFF00FF) * weight + 0x800080) >>
                   8 &
               0xFF00FF;
    };
    return lanes(8) << 8 | lanes(0);
}

constexpr Color premultiplied(Color color) {
    return (color & 0xFF000000) | blend(0, color & 0xFFFFFF, (color >> 24) / 255.0);
}

struct Point {
    double x = 0;
    double y = 0;
};

using Cell = ig_cell;

enum class Kind : std::uint32_t { pixels = IG_FRAME_PIXELS, cells = IG_FRAME_CELLS, gl = IG_FRAME_GL };

enum class Role : std::uint32_t {
    generator = IG_ROLE_GENERATOR,
    filter = IG_ROLE_FILTER,
    transition = IG_ROLE_TRANSITION
};

/// See ig_output.
struct Output {
    int width = 1;
    int height = 1;
    int columns = 1;
    int rows = 1;
    bool terminal = false;
    bool live = false;

    double aspect() const { return static_cast<double>(width) / height; }
};

/// See ig_layout.
struct Layout {
    Kind kind = Kind::pixels;
    int width = 1;
    int height = 1;
    double stepRate = 0;
    bool smooth = false;
    bool adaptive = false;
    bool transparent = false;
};

/// See ig_time.
struct Time {
    std::uint64_t step = 0;
    double seconds = 0;
    double delta = 0;
};

/// Where a phone's game pad puts a key.
enum class Pad : std::uint32_t {
    button = IG_PAD_BUTTON,
    left = IG_PAD_LEFT,
    right = IG_PAD_RIGHT,
    up = IG_PAD_UP,
    down = IG_PAD_DOWN,
    none = IG_PAD_NONE
};

/// See ig_input.
struct Input {
    enum class Type : std::uint32_t {
        join = IG_INPUT_JOIN,
        leave = IG_INPUT_LEAVE,
        keyDown = IG_INPUT_KEY_DOWN,
        keyUp = IG_INPUT_KEY_UP,
        pointerDown = IG_INPUT_POINTER_DOWN,
        pointerMove = IG_INPUT_POINTER_MOVE,
        pointerUp = IG_INPUT_POINTER_UP,
        wheel = IG_INPUT_WHEEL,
        tilt = IG_INPUT_TILT,
        stick = IG_INPUT_STICK,
        find = IG_INPUT_FIND,
        away = IG_INPUT_AWAY,
        back = IG_INPUT_BACK
    };

    Type type = Type::join;
    std::uint32_t player = IG_PLAYER_LOCAL;
    Color color = 0;
    bool guest = false;
    std::uint32_t pointer = 0;
    bool secondary = false; ///< the pointer is the other mouse button
    std::string_view code;  ///< good until the callback returns
    double x = 0;
    double y = 0;
};

} // namespace idleglow
