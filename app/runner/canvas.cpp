#include "runner/canvas.hpp"

#include "base/failure.hpp"

#include <algorithm>

namespace glow {
namespace {

constexpr std::uint32_t cacheLineBytes = 64;
constexpr std::byte marginMark{0xA5};

} // namespace

void Canvas::forEachMargin(const auto& visit) const {
    const std::span<std::byte> all = mapping_.bytes();
    visit(all.first(offset_), -1);
    for (int y = 0; y < size_.height; ++y) {
        const std::size_t start = offset_ + std::size_t{stride_} * y + rowBytes_;
        visit(y + 1 < size_.height ? all.subspan(start, stride_ - rowBytes_) : all.subspan(start), y);
    }
}

Canvas::Canvas(HostLink& link, FrameKind kind, Size size, bool guarded)
    : size_(size), rowBytes_(size.width * (kind == FrameKind::cells ? sizeof(Cell) : sizeof(std::uint32_t))) {
    // Rows start on a cache line, and are a whole number of elements apart.
    const std::uint32_t unit = kind == FrameKind::cells ? 3 * cacheLineBytes : cacheLineBytes;
    stride_ = (rowBytes_ + unit - 1) / unit * unit + (guarded ? unit : 0);
    offset_ = guarded ? 2 * stride_ : 0;
    const std::size_t bytes = std::size_t{stride_} * size.height + 2 * std::size_t{offset_};
    mapping_ = Mapping(link.obtain(wire::WantBuffer{bytes}), bytes, Mapping::Access::write);
    if (guarded) {
        forEachMargin([](std::span<std::byte> margin, int) { std::ranges::fill(margin, marginMark); });
    }
}

void Canvas::checkMargins() const {
    if (offset_ == 0) {
        return;
    }
    forEachMargin([&](std::span<std::byte> margin, int row) {
        if (std::ranges::any_of(margin, [](std::byte each) { return each != marginMark; })) {
            throw Failure::effect(
                "it wrote outside its " + std::to_string(size_.width) + "x" + std::to_string(size_.height) +
                " frame, " +
                (row < 0 ? "before the first row" : "past the end of row " + std::to_string(row)) +
                "; rows are `stride` bytes apart, which is more than their width");
        }
    });
}

} // namespace glow
