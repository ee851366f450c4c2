#pragma once

#include "fire_grid.hpp"
#include "picture.hpp"

#include <span>

namespace doom_fire {

/// What shows where there is neither fire nor logo. It is transparent, which no flame is.
constexpr Rgb background = 0x070707;

struct Palette {
    const char* id;
    const char* label;
    /// By heat. The first is `background`, and the others are opaque.
    std::array<Rgb, maxHeat + 1> colors;
};

/// The original's comes first.
std::span<const Palette> palettes();

} // namespace doom_fire
