// Text and pictures, as the shapes that burn.
#pragma once

#include "geometry.hpp"
#include "palettes.hpp"

#include <string>
#include <vector>

namespace gpu_fire {

/// A map's cells, bottom row first, premultiplied. Alpha says how well a cell burns.
using Stencil = std::vector<Rgba>;

struct Lettering {
    std::string text;
    std::string font;        ///< a family and a style, as Pango takes them: "Serif Bold Italic"
    std::uint32_t color = 0; ///< 0xAARRGGBB; its alpha is ignored
};

/// A picture that is ready to burn: 0xAARRGGBB, premultiplied, top row first.
struct FuelPicture {
    Size size;
    std::vector<std::uint32_t> pixels;
};

/// Takes 0xAARRGGBB pixels that are not premultiplied, and shrinks a large picture. One with transparent
/// parts burns where it is opaque. Any other burns where it is not dark.
FuelPicture fuelPictureFrom(Size size, std::span<const std::uint32_t> pixels);

/// Each is as large as fits in `share` of the map's width and height, with its aspect kept.
/// Text is wrapped at spaces where that lets it be larger.
Stencil textStencil(const Lettering& lettering, Size map, double share);
Stencil imageStencil(const FuelPicture& fuelPicture, Size map, double share);

} // namespace gpu_fire
