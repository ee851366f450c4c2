#include "display/compositor.hpp"

#include "display/row_scaler.hpp"

#include <algorithm>
#include <cmath>

namespace glow {

void Compositor::draw(const Picture& picture, const PixelTarget& target, const Rect& part) {
    const Rect area = part.intersected(Rect::of(target.size));
    std::optional<RowScaler> over;
    std::optional<RowScaler> under;
    if (picture.frame && !area.empty()) {
        over.emplace(over_.pixelsOf(*picture.frame, target.size), target.size, area.x, area.right());
    }
    if (picture.under && !area.empty()) {
        under.emplace(under_.pixelsOf(*picture.under, target.size), target.size, area.x, area.right());
    } else if (!picture.under) {
        under_ = {};
    }
    const auto weight = static_cast<std::uint32_t>(std::lround(picture.mix * 256));
    for (int y = area.y; y < area.bottom(); ++y) {
        std::uint32_t* out = target.pixels + target.stride * y + area.x;
        if (!over) {
            std::fill_n(out, area.width, 0xFF000000);
        } else if (under) {
            blendRows(under->row(y), over->row(y), weight, out, area.width);
        } else {
            std::copy_n(over->row(y), area.width, out);
        }
    }
}

Frame Compositor::flatten(const Picture& picture, Size size) {
    Frame flat{FrameKind::pixels, size, false, std::vector<std::uint32_t>(size.area())};
    draw(picture, {flat.pixels.data(), static_cast<std::size_t>(size.width), size}, Rect::of(size));
    return flat;
}

Frame Compositor::miniature(const Picture& picture, Size full, Size size) {
    const auto reduced = [&](const std::shared_ptr<const Frame>& frame, CellPainter& painter) {
        if (!frame) {
            return frame;
        }
        const Frame& pixels = painter.pixelsOf(*frame, full);
        const bool larger = pixels.size.width > size.width || pixels.size.height > size.height;
        return std::make_shared<const Frame>(larger ? shrunk(pixels, size) : pixels);
    };
    return Compositor().flatten({reduced(picture.frame, over_), reduced(picture.under, under_), picture.mix},
                                size);
}

} // namespace glow
