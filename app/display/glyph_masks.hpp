// The shape of a glyph in a cell.
#pragma once

#include "model/frame.hpp"

#include <unordered_map>

namespace glow {

/// Block elements, Braille and plain box lines are built to fit the cell, so that they join with no gaps.
/// Other glyphs come from the system's monospace font, which needs a QGuiApplication.
class GlyphMasks {
public:
    /// How much of each of the cell's pixels the glyph covers, 0 to 255, row by row. Good until the next
    /// call.
    const std::vector<std::uint8_t>& get(char32_t glyph, Size cell);

private:
    std::unordered_map<std::uint64_t, std::vector<std::uint8_t>> masks_;
    std::size_t bytes_ = 0;
};

} // namespace glow
