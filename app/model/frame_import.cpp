#include "model/frame_import.hpp"

#include "base/failure.hpp"
#include "base/text.hpp"

#include <algorithm>
#include <cstring>

namespace glow {
namespace {

constexpr std::uint32_t opaqueBits = 0xFF000000;

void checkHeader(const wire::SharedFrame& header, std::size_t bufferBytes) {
    const auto expect = [](bool rule, const char* otherwise) {
        if (!rule) {
            throw Failure::effect(std::string("it sent a frame ") + otherwise);
        }
    };
    const Size size = header.size;
    expect(header.kind == FrameKind::pixels || header.kind == FrameKind::cells, "of an unknown kind");
    expect(isFrameSize(header.kind, size), "of an impossible size");
    const std::size_t element = header.kind == FrameKind::cells ? sizeof(Cell) : sizeof(std::uint32_t);
    expect(header.stride >= element * size.width && header.stride % 4 == 0 && header.offset % 4 == 0,
           "with an impossible stride");
    expect(header.offset + std::size_t{header.stride} * size.height <= bufferBytes, "larger than its buffer");
    expect(liesWithin(header.changed, size), "whose changed part lies outside it");
}

/// Each returns whether the row differed. `forced` is added to each colour.
bool importRow(const std::uint32_t* __restrict from, std::uint32_t* __restrict to, int count,
               std::uint32_t forced) {
    std::uint32_t difference = 0;
    for (int x = 0; x < count; ++x) {
        const std::uint32_t pixel = from[x] | forced;
        difference |= pixel ^ to[x];
        to[x] = pixel;
    }
    return difference != 0;
}

bool importRow(const Cell* from, Cell* to, int count, std::uint32_t forced) {
    bool differs = false;
    for (int x = 0; x < count; ++x) {
        Cell cell;
        // Read once, so that the runner cannot change it after the check.
        std::memcpy(&cell, from + x, sizeof cell);
        const bool shows =
            !isControl(cell.glyph) && cell.glyph <= 0x10FFFF && (cell.glyph & ~0x7FFU) != 0xD800;
        cell = {shows ? cell.glyph : U' ', cell.foreground | forced, cell.background | forced};
        differs = differs || cell != to[x];
        to[x] = cell;
    }
    return differs;
}

std::uint32_t inkOf(std::uint32_t pixel) { return pixel; }
std::uint32_t inkOf(const Cell& cell) { return cell.background | (cell.glyph == ' ' ? 0 : cell.foreground); }
std::uint32_t alphaBitsOf(std::uint32_t pixel) { return pixel; }
std::uint32_t alphaBitsOf(const Cell& cell) {
    return cell.background & (cell.glyph == ' ' ? opaqueBits : cell.foreground);
}

/// Updates `transparent` and `drawn` after `part` has been written. They let the mixer skip what is hidden or
/// clear.
template <class Element>
void measureAlpha(const std::vector<Element>& elements, Rect part, Frame& frame) {
    Rect drawn = part.contains(frame.drawn) ? Rect() : frame.drawn;
    std::uint32_t alpha = frame.transparent && part != Rect::of(frame.size) ? 0 : opaqueBits;
    const auto inked = [](const Element& element) { return inkOf(element) != 0; };
    for (int y = part.y; y < part.bottom(); ++y) {
        const std::span row(elements.data() + Size{frame.size.width, y}.area() + part.x, part.width);
        for (std::size_t x = 0, count = alpha == opaqueBits ? row.size() : 0; x < count; ++x) {
            alpha &= alphaBitsOf(row[x]);
        }
        const auto left = static_cast<int>(std::ranges::find_if(row, inked) - row.begin());
        const auto right =
            static_cast<int>(row.rend() - std::find_if(row.rbegin(), row.rend() - left, inked));
        drawn = drawn.united({part.x + left, y, right - left, 1});
    }
    frame.transparent = alpha != opaqueBits;
    frame.drawn = drawn;
}

template <class Element>
Rect importRows(const wire::SharedFrame& header, const std::byte* buffer, Rect part,
                std::vector<Element>& into, Frame& frame) {
    // On Wayland, less alpha in an opaque frame would show the desktop.
    const std::uint32_t forced = header.transparent ? 0 : opaqueBits;
    Rect differing;
    for (int y = part.y; y < part.bottom(); ++y) {
        const std::size_t row = header.bottomUp ? header.size.height - 1 - y : y;
        const auto* from = reinterpret_cast<const Element*>(buffer + header.offset + header.stride * row);
        if (importRow(from + part.x, into.data() + std::size_t(header.size.width) * y + part.x, part.width,
                      forced)) {
            differing = differing.united({part.x, y, part.width, 1});
        }
    }
    if (header.transparent) {
        measureAlpha(into, part, frame);
    } else {
        frame.transparent = false;
        frame.drawn = Rect::of(frame.size);
    }
    return differing;
}

} // namespace

bool liesWithin(const Rect& part, Size size) {
    return part.x >= 0 && part.y >= 0 && part.width >= 0 && part.height >= 0 &&
           part.width <= size.width - part.x && part.height <= size.height - part.y;
}

Rect importFrame(const wire::SharedFrame& header, std::span<const std::byte> buffer, Frame& frame) {
    checkHeader(header, buffer.size());
    const bool cells = header.kind == FrameKind::cells;
    const bool reshaped = frame.kind != header.kind || frame.size != header.size ||
                          frame.smooth != header.smooth || (frame.transparent && !header.transparent);
    if (reshaped) {
        frame = {.kind = header.kind, .size = header.size, .smooth = header.smooth, .changes = frame.changes};
        frame.pixels.resize(cells ? 0 : header.size.area());
        frame.cells.resize(cells ? header.size.area() : 0);
    }
    const Rect part = reshaped ? Rect::of(header.size) : header.changed;
    const Rect differing = cells ? importRows(header, buffer.data(), part, frame.cells, frame)
                                 : importRows(header, buffer.data(), part, frame.pixels, frame);
    if (reshaped || !differing.empty()) {
        frame.changes.add(reshaped ? part : differing);
    }
    return reshaped ? part : differing;
}

} // namespace glow
