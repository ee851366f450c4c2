// One anti-aliased disc, drawn into a band of pixel rows.
#pragma once

#include "engine/canvas.hpp"

namespace bouncy {

/// A disc in pixels.
struct Stamp {
    float x = 0;
    float y = 0;
    float radius = 0;
    Rgb color = 0;
    Finish finish = Finish::flat;

    bool operator==(const Stamp&) const = default;
    /// No pixel whose centre is farther than this is touched.
    float extent() const { return std::max(radius, 0.5F) + 0.5F; }
};

/// The rows of a picture from `top` up to `bottom`.
struct Band {
    static constexpr int slack = 3; ///< pixels that must follow each row, as they are drawn four at a time

    Rgb* pixels = nullptr;
    int width = 0;
    int top = 0;
    int bottom = 0;

    Rgb* row(int y) const { return pixels + static_cast<std::ptrdiff_t>(y - top) * (width + slack); }
};

void press(const Stamp& stamp, const Band& band);

} // namespace bouncy
