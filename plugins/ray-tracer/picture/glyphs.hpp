// Turns the colours within one cell into a character and its two colours.
#pragma once

#include <glm/glm.hpp>
#include <idleglow/frame.h>

#include <array>
#include <span>

namespace rays {

/// 0x00RRGGBB. `rounding` is what is added to a channel, out of 255, before its fraction is dropped.
inline std::uint32_t packed(glm::vec3 color, float rounding = 0.5F) {
    const auto channel = [rounding](float value) {
        return value > 0 ? static_cast<std::uint32_t>(std::min(value * 255 + rounding, 255.0F)) : 0U;
    };
    return channel(color.x) << 16 | channel(color.y) << 8 | channel(color.z);
}

/// A threshold between 0 and 1 for each dot, in Bayer's pattern. It stays put, so a still picture is still.
inline float ditherAt(glm::ivec2 dot) {
    constexpr std::array<float, 16> order{0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5};
    return (order[(dot.y & 3) * 4 + (dot.x & 3)] + 0.5F) / 16;
}

inline ig_cell blockCell(glm::vec3 color) { return {U' ', 0, packed(color)}; }
ig_cell halfBlockCell(glm::vec3 top, glm::vec3 bottom);
ig_cell asciiCell(glm::vec3 top, glm::vec3 bottom);

/// `dots` are two across and four down, row by row, and the first is dot `first` of the picture.
ig_cell brailleCell(std::span<const glm::vec3, 8> dots, glm::ivec2 first);

constexpr int mosaicSamples = 16;

/// Where sample `index` lies, from (0, 0) to (1, 1). Each eighth of the cell, across or down, holds two.
constexpr glm::vec2 mosaicPlace(int index) {
    constexpr std::array<int, mosaicSamples> columns{2, 6, 0, 4, 3, 7, 1, 5, 2, 6, 0, 4, 3, 7, 1, 5};
    const int row = index / 2;
    return {(columns[index] + 0.5F) / 8, (row + 0.5F) / 8};
}

/// The block element, and the two colours, that come closest to the samples.
ig_cell mosaicCell(std::span<const glm::vec3, mosaicSamples> samples);

} // namespace rays
