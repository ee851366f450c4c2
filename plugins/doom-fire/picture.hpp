#pragma once

#include <cstdint>
#include <functional>
#include <vector>

namespace doom_fire {

/// 0xAARRGGBB.
using Rgb = std::uint32_t;

constexpr Rgb opaque = 0xFF000000;

/// `from`, taken `share` / 255 of the way to `to`. The result has no alpha.
constexpr Rgb mixed(Rgb from, Rgb to, Rgb share) {
    Rgb result = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        result |= ((from >> shift & 255) * (255 - share) + (to >> shift & 255) * share + 127) / 255 << shift;
    }
    return result;
}

struct Size {
    int width = 0;
    int height = 0;

    bool operator==(const Size&) const = default;
};

/// The largest size with the aspect of `shape` that fits in `room`. It is at least 1 each way.
Size fitted(Size shape, double roomWidth, double roomHeight);

/// Top row first, with no padding.
struct Picture {
    Size size;
    std::vector<Rgb> pixels;

    const Rgb* row(int y) const { return pixels.data() + static_cast<std::size_t>(y) * size.width; }
};

/// Hears how much of some long work is done, from 0 to 1.
using Progress = std::function<void(double)>;

/// Lays the picture over `backdrop`, by its alpha.
void flatten(Picture& picture, Rgb backdrop);

/// Scales a picture that has no alpha, through a Catmull-Rom filter: sharp, and with no aliasing.
Picture resampled(const Picture& picture, Size size, const Progress& progress);

} // namespace doom_fire
