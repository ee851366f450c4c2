// A made-up effect: an area that goes between two colours.
#pragma once

#include "model/frame.hpp"

namespace testing {

struct Scene {
    enum class Wave { square, sine, saw, pulse };
    static constexpr glow::Size screen{120, 72};

    /// Draws in place, as the host does. In cells, each is two of the screen's pixels high.
    void draw(glow::Frame& frame, double seconds) const;

    glow::Rect area = glow::Rect::of(screen);
    Wave wave = Wave::square;
    double hertz = 10;
    std::uint32_t one = 0xFF000000;
    std::uint32_t other = 0xFFFFFFFF;
    std::uint32_t backdrop = 0xFF203040;
    glow::Size squares = screen; ///< neighbouring ones are half a period apart
    bool cells = false;
    bool textured = false; ///< each pixel has from 60% to all of its colour
};

} // namespace testing
