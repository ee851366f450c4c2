#include "logo_art.hpp"

#include "logo_shapes.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace doom_fire {

namespace {

Rgb blended(Rgb from, Rgb to, float share) {
    return mixed(from, to, static_cast<Rgb>(std::clamp(share, 0.0F, 1.0F) * 255));
}

/// The colour `along` evenly spaced stops, from 0 to 1.
Rgb gradient(std::initializer_list<Rgb> stops, float along) {
    const float place = std::clamp(along, 0.0F, 0.9999F) * static_cast<float>(stops.size() - 1);
    const Rgb* lower = stops.begin() + static_cast<int>(place);
    return blended(lower[0], lower[1], place - std::floor(place));
}

/// The distance to the shape's outline: positive inside, and negative outside.
float depthIn(const Shape& shape, Corner point) {
    float nearest = std::numeric_limits<float>::max();
    bool inside = false;
    for (const Contour& contour : shape) {
        Corner from = contour.back();
        for (const Corner to : contour) {
            const Corner edge{to.x - from.x, to.y - from.y};
            const Corner off{point.x - from.x, point.y - from.y};
            const float along = std::clamp(
                (off.x * edge.x + off.y * edge.y) / (edge.x * edge.x + edge.y * edge.y), 0.0F, 1.0F);
            const Corner gap{off.x - edge.x * along, off.y - edge.y * along};
            nearest = std::min(nearest, gap.x * gap.x + gap.y * gap.y);
            if ((from.y > point.y) != (to.y > point.y) && off.x < edge.x * off.y / edge.y) {
                inside = !inside;
            }
            from = to;
        }
    }
    return inside ? std::sqrt(nearest) : -std::sqrt(nearest);
}

/// What a layer's colour depends on, at one pixel. Lengths are in the logo's units.
struct Surface {
    Corner at;
    float depth = 0;
    /// Which way a bevel faces there: outwards, with a length of about 1.
    Corner facing;
    float pixel = 1;

    /// How much of the pixel is at least `inset` inside the outline.
    float cover(float inset = 0) const { return std::clamp((depth - inset) / pixel + 0.5F, 0.0F, 1.0F); }
    /// From -1 to 1, for a light at the upper left.
    float lit() const { return -0.6F * facing.x + 0.8F * facing.y; }
};

/// How far from an outline a layer may paint.
constexpr float layerReach = 16;

/// Paints the logo a layer at a time, each from the distance to its shapes.
class LogoCanvas {
public:
    LogoCanvas(Size size, Rgb backdrop)
        : picture_{size, std::vector<Rgb>(static_cast<std::size_t>(size.width) * size.height, backdrop)},
          pixel_(static_cast<float>(logoExtent.width) / static_cast<float>(size.width)) {}

    void trace(const std::vector<Shape>& shapes) {
        depths_.assign(picture_.pixels.size(), -layerReach);
        for (const Shape& shape : shapes) {
            traceShape(shape);
        }
    }

    /// Paints the traced shapes, moved right and down by `drop`, in the colours that `shade` gives.
    void paint(Rgb (*shade)(Rgb under, const Surface&), Corner drop = {}) {
        const int right = static_cast<int>(std::lround(drop.x / pixel_));
        const int down = static_cast<int>(std::lround(drop.y / pixel_));
        const int width = picture_.size.width;
        for (int y = 1 + down; y < picture_.size.height - 1; ++y) {
            for (int x = 1 + right; x < width - 1; ++x) {
                const float* depth = &depths_[(y - down) * width + x - right];
                if (*depth > -layerReach) {
                    const Corner facing{(depth[-1] - depth[1]) / (2 * pixel_),
                                        (depth[width] - depth[-width]) / (2 * pixel_)};
                    Rgb& color = picture_.pixels[y * width + x];
                    color = shade(color, {pointAt(x, y), *depth, facing, pixel_});
                }
            }
        }
    }

    void glow(Corner centre, float radius, Rgb color) {
        for (int y = 0; y < picture_.size.height; ++y) {
            for (int x = 0; x < picture_.size.width; ++x) {
                const Corner off{pointAt(x, y).x - centre.x, pointAt(x, y).y - centre.y};
                const float near = 1 - std::sqrt(off.x * off.x + off.y * off.y) / radius;
                if (near > 0) {
                    Rgb& under = picture_.pixels[y * picture_.size.width + x];
                    under = blended(under, color, near * near);
                }
            }
        }
    }

    Picture take() { return std::move(picture_); }

private:
    Corner pointAt(int x, int y) const {
        return {logoTopLeft.x + (static_cast<float>(x) + 0.5F) * pixel_,
                logoTopLeft.y - (static_cast<float>(y) + 0.5F) * pixel_};
    }

    void traceShape(const Shape& shape) {
        Corner low = shape.front().front();
        Corner high = low;
        for (const Corner corner : shape.front()) {
            low = {std::min(low.x, corner.x), std::min(low.y, corner.y)};
            high = {std::max(high.x, corner.x), std::max(high.y, corner.y)};
        }
        for (int y = 0; y < picture_.size.height; ++y) {
            for (int x = 0; x < picture_.size.width; ++x) {
                const Corner point = pointAt(x, y);
                if (std::max({low.x - point.x, point.x - high.x, low.y - point.y, point.y - high.y}) <
                    layerReach) {
                    float& depth = depths_[y * picture_.size.width + x];
                    depth = std::max(depth, depthIn(shape, point));
                }
            }
        }
    }

    Picture picture_;
    float pixel_;
    std::vector<float> depths_;
};

/// A soft edge, from 1 at the outline to 0 at the layer's reach.
float halo(const Surface& surface) {
    const float near = std::min(1.0F, 1 + surface.depth / layerReach);
    return near * near;
}

Rgb shadeMoon(Rgb under, const Surface& surface) {
    const float height = (surface.at.y + 140) / 330;
    Rgb steel = gradient({0x0A1030, 0x1B2F6E, 0x3563B4, 0x7DB4EB, 0xE1F5FF},
                         0.36F + 0.26F * height + 0.25F * surface.lit() - surface.depth / 300);
    const float firelight = std::max(0.0F, -surface.facing.y) * std::max(0.0F, 0.4F - height);
    steel = blended(steel, 0xFF7828, 3 * firelight * std::exp(-surface.depth / 9));
    const Rgb rim = gradient({0x5A6EAA, 0xE6F5FF}, 0.5F + 0.5F * surface.lit());
    return blended(blended(under, 0x14235A, 0.5F * halo(surface)), blended(rim, steel, surface.cover(2.4F)),
                   surface.cover());
}

Rgb shadeStar(Rgb under, const Surface& surface) {
    return blended(blended(under, 0x1E3C8C, 0.45F * halo(surface)),
                   gradient({0x78A5E6, 0xFFFFFF}, 0.6F + 0.6F * surface.lit()), surface.cover());
}

Rgb shadeShadow(Rgb under, const Surface& surface) { return blended(under, 0x070707, 1.5F * halo(surface)); }

Rgb shadeSide(Rgb under, const Surface& surface) {
    return blended(under, gradient({0x2D0805, 0x5A1408, 0xA5370A}, 0.3F - 0.6F * surface.facing.y),
                   surface.cover(-2));
}

Rgb shadeLetter(Rgb under, const Surface& surface) {
    const auto gold = [](float tone) {
        return gradient({0x5A1405, 0xAA370A, 0xE67814, 0xFFB932, 0xFFE68C, 0xFFFFF0}, tone);
    };
    const float tone = 0.36F + 0.36F * std::clamp(surface.at.y / 100, -0.2F, 1.2F);
    const Rgb face = blended(gold(tone + 0.06F + 0.5F * surface.lit()), gold(tone), surface.cover(6));
    return blended(blended(under, 0x230503, surface.cover(-2.2F)), face, surface.cover());
}

Rgb shadeFlame(Rgb under, const Surface& surface) {
    const float heat = surface.depth / 15 - (surface.at.y - logoWick.y) / 300;
    return blended(blended(under, 0xC8370A, 0.5F * halo(surface)),
                   gradient({0xF5550A, 0xFFAA1E, 0xFFEB8C, 0xFFFFFF}, heat + 0.1F), surface.cover());
}

} // namespace

Picture drawLogo(Size size, Rgb backdrop) {
    LogoCanvas canvas(size, backdrop);
    canvas.glow({345, 25}, 172, 0x16235F);
    canvas.trace(moonShapes());
    canvas.paint(shadeMoon);
    canvas.trace(starShapes());
    canvas.paint(shadeStar);

    canvas.glow({logoWick.x, logoWick.y + 8}, 60, 0xC8460A);
    canvas.trace(wordmarkShapes());
    canvas.paint(shadeShadow, {3, 7});
    for (int layer = 9; layer > 0; --layer) {
        canvas.paint(shadeSide, {0.5F * static_cast<float>(layer), static_cast<float>(layer)});
    }
    canvas.paint(shadeLetter);
    canvas.trace(flameShapes());
    canvas.paint(shadeFlame);
    return canvas.take();
}

} // namespace doom_fire
