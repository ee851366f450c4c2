// Text in any script, and smooth shapes.
#pragma once

#include "bitmap.hpp"

#include <span>

namespace idleglow {

/// See ig_text.
struct TextStyle {
    double height = 20;
    Color color = 0xFFFFFFFF;
    double anchor = 0.5;
    double maxWidth = 0;
    double outline = 0;
    const char* font = nullptr;
};

/// See ig_canvas. Make one as you draw: `Canvas(host, frame).text("Hello", {x, y}, {.height = 40});`
class Canvas {
public:
    /// Places and sizes are multiplied by `scale`, so that a game can draw in units of its own.
    Canvas(Host host, const Bitmap& target, double scale = 1)
        : host_(host), canvas_(&host.require<ig_canvas>(IG_EXT_CANVAS)), target_(target), scale_(scale) {}

    /// Returns the width of the line.
    double text(const std::string& line, Point at, const TextStyle& style) const {
        const ig_text raw{sizeof(ig_text),         style.color,           line.c_str(),          style.font,
                          at.x * scale_,           at.y * scale_,         style.height * scale_, style.anchor,
                          style.maxWidth * scale_, style.outline * scale_};
        detail::Reason reason;
        double width = 0;
        reason.throwUnless(canvas_->draw_text(&host_.raw(), &target_, &raw, &width, &reason.error));
        return width / scale_;
    }

    // With no `lineWidth`, these two are filled.
    void circle(Point middle, double radius, Color color, double lineWidth = 0) const {
        shape(IG_SHAPE_CIRCLE, {&middle, 1}, radius, color, lineWidth);
    }
    void box(Point corner, Point opposite, double radius, Color color, double lineWidth = 0) const {
        shape(IG_SHAPE_BOX, std::array{corner, opposite}, radius, color, lineWidth);
    }
    void line(const std::vector<Point>& points, double width, Color color) const {
        shape(IG_SHAPE_PATH, points, 0, color, width);
    }
    void polygon(const std::vector<Point>& points, Color color) const {
        shape(IG_SHAPE_PATH, points, 0, color, 0);
    }

private:
    void shape(std::uint32_t kind, std::span<const Point> points, double radius, Color color,
               double lineWidth) const {
        std::vector<double> numbers;
        for (const Point& point : points) {
            numbers.insert(numbers.end(), {point.x * scale_, point.y * scale_});
        }
        const ig_shape raw{sizeof(ig_shape),
                           color,
                           kind,
                           static_cast<std::uint32_t>(points.size()),
                           numbers.data(),
                           radius * scale_,
                           lineWidth * scale_};
        detail::Reason reason;
        reason.throwUnless(canvas_->draw_shape(&host_.raw(), &target_, &raw, &reason.error));
    }

    Host host_;
    const ig_canvas* canvas_;
    Bitmap target_;
    double scale_;
};

/// The colour with this opacity, from 0 to 1.
constexpr Color withAlpha(Color color, double alpha) { return (color & 0xFFFFFF) | rgb(0, 0, alpha) << 24; }

} // namespace idleglow
