// The outlines of the idleglow logo: a broad-nib wordmark, whose i is a candle, before a crescent moon.
#pragma once

#include "picture.hpp"

namespace doom_fire {

/// In the logo's own units: y is up, the baseline is at 0, and a small letter is 100 high.
struct Corner {
    float x = 0;
    float y = 0;
};

using Contour = std::vector<Corner>;
/// An outline, then its holes.
using Shape = std::vector<Contour>;

/// The part of the plane that the logo takes up.
constexpr Size logoExtent{760, 352};
constexpr Corner logoTopLeft{-52, 200};
/// The middle of the flame's round end.
constexpr Corner logoWick{11, 131};

std::vector<Shape> wordmarkShapes();
std::vector<Shape> flameShapes();
std::vector<Shape> moonShapes();
std::vector<Shape> starShapes();

} // namespace doom_fire
