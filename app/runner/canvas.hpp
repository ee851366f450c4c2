// The shared memory that a frame is drawn in.
#pragma once

#include "runner/host_link.hpp"

namespace glow {

class Canvas {
public:
    /// Asks the host for the memory. With `guarded`, every row has a marked margin round it.
    Canvas(HostLink& link, FrameKind kind, Size size, bool guarded);

    std::byte* data() const { return mapping_.bytes().data() + offset_; }
    std::uint32_t offset() const { return offset_; }
    std::uint32_t stride() const { return stride_; }

    /// Throws if a guarded canvas has been written outside its rows.
    void checkMargins() const;

private:
    /// Calls `visit(bytes, row)` for each margin, with the row that it follows; -1 for the first.
    void forEachMargin(const auto& visit) const;

    Size size_;
    std::uint32_t rowBytes_;
    std::uint32_t stride_;
    std::uint32_t offset_;
    Mapping mapping_;
};

} // namespace glow
