#include "display/cell_painter.hpp"

#include <algorithm>

namespace glow {

const Frame& CellPainter::pixelsOf(const Frame& frame, Size target) {
    if (frame.kind != FrameKind::cells) {
        painted_ = {};
        return frame;
    }
    const bool afresh = painted_.size != target || cells_.size != frame.size;
    if (afresh) {
        painted_ = {FrameKind::pixels, target, false, std::vector<std::uint32_t>(target.area())};
        cells_ = frame;
    }
    const auto edge = [](long long index, int count, int length) {
        return static_cast<int>(index * length / count);
    };
    std::size_t index = 0;
    for (int row = 0; row < frame.size.height; ++row) {
        const int top = edge(row, frame.size.height, target.height);
        const int bottom = edge(row + 1, frame.size.height, target.height);
        for (int column = 0; column < frame.size.width; ++column, ++index) {
            if (afresh || cells_.cells[index] != frame.cells[index]) {
                cells_.cells[index] = frame.cells[index];
                const int left = edge(column, frame.size.width, target.width);
                paintCell(frame.cells[index],
                          {left, top, edge(column + 1, frame.size.width, target.width) - left, bottom - top});
            }
        }
    }
    return painted_;
}

void CellPainter::paintCell(const Cell& cell, const Rect& place) {
    if (place.empty()) {
        return;
    }
    const auto shade = [cell](std::uint8_t cover) {
        if (cover == 0 || cover == 255) {
            return cover == 0 ? cell.background : cell.foreground;
        }
        const auto channel = [&](int shift) {
            return ((cell.foreground >> shift & 255) * cover +
                    (cell.background >> shift & 255) * (255 - cover) + 127) /
                       255
                   << shift;
        };
        return 0xFF000000 | channel(16) | channel(8) | channel(0);
    };
    const std::uint8_t* cover = masks_.get(cell.glyph, {place.width, place.height}).data();
    for (std::size_t y = place.y; y < static_cast<std::size_t>(place.bottom()); ++y, cover += place.width) {
        std::transform(cover, cover + place.width, &painted_.pixels[y * painted_.size.width + place.x],
                       shade);
    }
}

} // namespace glow
