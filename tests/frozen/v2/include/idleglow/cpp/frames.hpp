// The three kinds of frame. Each is a view, good until the draw callback returns.
#pragma once

#include "values.hpp"

#include <cstddef>
#include <span>

namespace idleglow {

/// What all frames share. See ig_frame.
class Frame {
public:
    explicit Frame(ig_frame& frame) : frame_(frame) {}

    int width() const { return static_cast<int>(frame_.width); }
    int height() const { return static_cast<int>(frame_.height); }
    double seconds() const { return frame_.seconds; }

    /// True if the frame is new, and so black or clear. Otherwise it still holds what you drew last.
    bool fresh() const { return (frame_.flags & IG_FRAME_FRESH) != 0; }

    /// Says that only this rectangle changed. It is clipped to the frame.
    void changedOnly(int x, int y, int across, int down) {
        const int left = std::clamp(x, 0, width());
        const int top = std::clamp(y, 0, height());
        frame_.changed_x = static_cast<std::uint32_t>(left);
        frame_.changed_y = static_cast<std::uint32_t>(top);
        frame_.changed_width = static_cast<std::uint32_t>(std::clamp(x + across, left, width()) - left);
        frame_.changed_height = static_cast<std::uint32_t>(std::clamp(y + down, top, height()) - top);
    }

    /// Says that nothing changed, so that nothing is presented.
    void unchanged() { changedOnly(0, 0, 0, 0); }

protected:
    const ig_frame& raw() const { return frame_; }

private:
    ig_frame& frame_;
};

/// A frame in memory, top row first.
template <class Element>
class Grid : public Frame {
public:
    using Frame::Frame;

    std::span<Element> row(int y) const {
        auto* start = static_cast<std::byte*>(raw().data) + static_cast<std::size_t>(y) * raw().stride;
        return {reinterpret_cast<Element*>(start), raw().width};
    }

    Element& at(int x, int y) const { return row(y)[static_cast<std::size_t>(x)]; }

    /// Elements from one row to the next. It can be more than the width.
    std::size_t stride() const { return raw().stride / sizeof(Element); }

    void fill(const Element& value) const {
        for (int y = 0; y < height(); ++y) {
            std::fill_n(row(y).data(), width(), value);
        }
    }
};

using Pixels = Grid<Color>;
using Cells = Grid<Cell>;

/// A framebuffer, already bound. As always in GL, its first row is the picture's bottom.
class GlFrame : public Frame {
public:
    using Frame::Frame;

    std::uint32_t framebuffer() const { return raw().framebuffer; }
};

} // namespace idleglow
