#pragma once

#include <array>
#include <cstdint>
#include <span>

namespace gpu_fire {

/// Red, green, blue and alpha.
using Rgba = std::array<std::uint8_t, 4>;

struct Palette {
    const char* id;
    const char* label;
    /// Coldest first, not premultiplied. They are shown over black.
    std::array<Rgba, 256> entries;
};

/// The original's comes first.
std::span<const Palette> palettes();

} // namespace gpu_fire
