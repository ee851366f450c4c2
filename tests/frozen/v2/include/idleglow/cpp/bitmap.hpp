// A view of pixels that the host writes into.
#pragma once

#include "frames.hpp"
#include "host.hpp"

namespace idleglow {

/// See ig_bitmap. It is made from a frame or an image, and is good for as long as that is.
struct Bitmap : ig_bitmap {
    Bitmap(Color* first, int across, int down, std::size_t rowLength)
        : ig_bitmap{sizeof(ig_bitmap), static_cast<std::uint32_t>(across), static_cast<std::uint32_t>(down),
                    static_cast<std::uint32_t>(rowLength * sizeof(Color)), first} {}
    Bitmap(const Pixels& frame)
        : Bitmap(frame.row(0).data(), frame.width(), frame.height(), frame.stride()) {}
    Bitmap(Image& image)
        : Bitmap(image.pixels.data(), image.width, image.height, static_cast<std::size_t>(image.width)) {}
};

/// All of it is clear.
inline Image blankImage(int width, int height) {
    return {width, height,
            std::vector<Color>(static_cast<std::size_t>(width) * static_cast<std::size_t>(height))};
}

} // namespace idleglow
