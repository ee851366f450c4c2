#include "stencil.hpp"

#include <pango/pangocairo.h>

#include <algorithm>
#include <memory>

namespace gpu_fire {

namespace {

template <auto release>
struct Releaser {
    void operator()(auto* object) const { release(object); }
};

template <class Object, auto release>
using Owned = std::unique_ptr<Object, Releaser<release>>;

using Surface = Owned<cairo_surface_t, cairo_surface_destroy>;
using TextLayout = Owned<PangoLayout, g_object_unref>;

constexpr int maxFuelPictureSide = 2048;

Surface surfaceOver(std::uint32_t* pixels, Size size) {
    return Surface(cairo_image_surface_create_for_data(reinterpret_cast<unsigned char*>(pixels),
                                                       CAIRO_FORMAT_ARGB32, size.width, size.height,
                                                       4 * size.width));
}

double scaleToFit(Size shape, Size map, double share) {
    return share * std::min(static_cast<double>(map.width) / std::max(shape.width, 1),
                            static_cast<double>(map.height) / std::max(shape.height, 1));
}

/// A blank map, on which the rectangle from the origin to `shape` is scaled to fit.
class Sheet {
public:
    Sheet(Size map, Size shape, double share)
        : map_(map), pixels_(static_cast<std::size_t>(map.width) * map.height),
          surface_(surfaceOver(pixels_.data(), map)), cairo_(cairo_create(surface_.get())) {
        constexpr double roomAbove = 0.62; // more than half, for the flames
        const double scale = scaleToFit(shape, map, share);
        cairo_translate(cairo(), (map.width - shape.width * scale) / 2,
                        (map.height - shape.height * scale) * roomAbove);
        cairo_scale(cairo(), scale, scale);
    }

    cairo_t* cairo() const { return cairo_.get(); }

    Stencil stencil() const {
        cairo_surface_flush(surface_.get());
        Stencil cells;
        cells.reserve(pixels_.size());
        for (int y = map_.height - 1; y >= 0; --y) {
            for (const std::uint32_t pixel : std::span(pixels_).subspan(y * map_.width, map_.width)) {
                const auto byte = [pixel](int shift) { return static_cast<std::uint8_t>(pixel >> shift); };
                cells.push_back({byte(16), byte(8), byte(0), byte(24)});
            }
        }
        return cells;
    }

private:
    Size map_;
    std::vector<std::uint32_t> pixels_;
    Surface surface_;
    Owned<cairo_t, cairo_destroy> cairo_;
};

TextLayout laidOut(const Lettering& lettering) {
    const Owned<PangoContext, g_object_unref> context(
        pango_font_map_create_context(pango_cairo_font_map_get_default()));
    // The text is laid out at one size and then scaled, so nothing may snap to that size's pixels.
    const Owned<cairo_font_options_t, cairo_font_options_destroy> options(cairo_font_options_create());
    cairo_font_options_set_hint_style(options.get(), CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(options.get(), CAIRO_HINT_METRICS_OFF);
    cairo_font_options_set_antialias(options.get(), CAIRO_ANTIALIAS_GRAY);
    pango_cairo_context_set_font_options(context.get(), options.get());

    using Text = Owned<char, g_free>;
    const Owned<PangoFontDescription, pango_font_description_free> font(
        pango_font_description_from_string(Text(g_utf8_make_valid(lettering.font.c_str(), -1)).get()));
    pango_font_description_set_absolute_size(font.get(), 100 * PANGO_SCALE);

    TextLayout layout(pango_layout_new(context.get()));
    pango_layout_set_font_description(layout.get(), font.get());
    pango_layout_set_alignment(layout.get(), PANGO_ALIGN_CENTER);
    pango_layout_set_text(layout.get(), Text(g_utf8_make_valid(lettering.text.c_str(), -1)).get(), -1);
    return layout;
}

PangoRectangle inkOf(PangoLayout* layout) {
    PangoRectangle ink{};
    pango_layout_get_pixel_extents(layout, &ink, nullptr);
    return ink;
}

/// Tries ever narrower lines, and keeps those that let the text be clearly the largest.
void wrapToFit(PangoLayout* layout, Size map) {
    const auto scale = [&] {
        const PangoRectangle ink = inkOf(layout);
        return scaleToFit({ink.width, ink.height}, map, 1);
    };
    int bestWidth = -1;
    double best = scale();
    for (int width = inkOf(layout).width * 7 / 8; width > 100; width = width * 7 / 8) {
        pango_layout_set_width(layout, width * PANGO_SCALE);
        if (scale() > best * 1.1) {
            best = scale();
            bestWidth = width * PANGO_SCALE;
        }
    }
    pango_layout_set_width(layout, bestWidth);
}

/// The premultiplied mean of a block of pixels. `byBrightness` makes opaque ones fade out near black.
std::uint32_t blockMean(const std::uint32_t* first, int stride, Size block, bool byBrightness) {
    std::array<std::uint32_t, 4> sum{}; // blue, green, red, alpha
    for (int y = 0; y < block.height; ++y) {
        for (const std::uint32_t pixel : std::span(first + y * stride, block.width)) {
            const std::uint32_t alpha = pixel >> 24;
            sum = {sum[0] + (pixel & 255) * alpha, sum[1] + (pixel >> 8 & 255) * alpha,
                   sum[2] + (pixel >> 16 & 255) * alpha, sum[3] + 255 * alpha};
        }
    }
    if (byBrightness) {
        sum[3] = std::min(sum[3], 3 * std::max({sum[0], sum[1], sum[2]}));
    }
    const std::uint32_t whole = 255 * block.width * block.height;
    return sum[3] / whole << 24 | sum[2] / whole << 16 | sum[1] / whole << 8 | sum[0] / whole;
}

} // namespace

FuelPicture fuelPictureFrom(Size size, std::span<const std::uint32_t> pixels) {
    const bool solid =
        std::all_of(pixels.begin(), pixels.end(), [](std::uint32_t pixel) { return pixel >> 24 == 255; });
    const int block = (std::max(size.width, size.height) + maxFuelPictureSide - 1) / maxFuelPictureSide;
    FuelPicture fuelPicture{{(size.width + block - 1) / block, (size.height + block - 1) / block}, {}};
    fuelPicture.pixels.reserve(static_cast<std::size_t>(fuelPicture.size.width) * fuelPicture.size.height);
    for (int y = 0; y < size.height; y += block) {
        for (int x = 0; x < size.width; x += block) {
            const Size within{std::min(block, size.width - x), std::min(block, size.height - y)};
            fuelPicture.pixels.push_back(blockMean(&pixels[y * size.width + x], size.width, within, solid));
        }
    }
    return fuelPicture;
}

Stencil textStencil(const Lettering& lettering, Size map, double share) {
    const TextLayout layout = laidOut(lettering);
    wrapToFit(layout.get(), map);
    const PangoRectangle ink = inkOf(layout.get());
    const Sheet sheet(map, {ink.width, ink.height}, share);
    if (ink.width > 0 && ink.height > 0) {
        const auto channel = [&](int shift) { return (lettering.color >> shift & 255) / 255.0; };
        // A thin line of the opposite shade keeps the letters apart from flames of any colour.
        const double line = channel(16) + channel(8) + channel(0) > 1 ? 0.04 : 0.85;
        cairo_set_source_rgb(sheet.cairo(), line, line, line);
        cairo_set_line_width(sheet.cairo(),
                             std::min(10.0, 2.6 / scaleToFit({ink.width, ink.height}, map, share)));
        cairo_set_line_join(sheet.cairo(), CAIRO_LINE_JOIN_ROUND);
        cairo_move_to(sheet.cairo(), -ink.x, -ink.y);
        pango_cairo_layout_path(sheet.cairo(), layout.get());
        cairo_stroke(sheet.cairo());

        cairo_set_source_rgb(sheet.cairo(), channel(16), channel(8), channel(0));
        cairo_move_to(sheet.cairo(), -ink.x, -ink.y);
        pango_cairo_show_layout(sheet.cairo(), layout.get());
    }
    return sheet.stencil();
}

Stencil imageStencil(const FuelPicture& fuelPicture, Size map, double share) {
    // Cairo only reads a source, but takes no pointer to const.
    const Surface picture =
        surfaceOver(const_cast<std::uint32_t*>(fuelPicture.pixels.data()), fuelPicture.size);
    const Sheet sheet(map, fuelPicture.size, share);
    cairo_set_source_surface(sheet.cairo(), picture.get(), 0, 0);
    cairo_pattern_set_extend(cairo_get_source(sheet.cairo()), CAIRO_EXTEND_PAD);
    cairo_rectangle(sheet.cairo(), 0, 0, fuelPicture.size.width, fuelPicture.size.height);
    cairo_fill(sheet.cairo());
    return sheet.stencil();
}

} // namespace gpu_fire
