// A picture in memory, which Cairo draws into.
#pragma once

#include <cairo.h>
#include <functional>
#include <idleglow/idleglow.hpp>
#include <memory>

namespace overlays {

template <auto release>
struct Releaser {
    void operator()(auto* object) const { release(object); }
};
template <class Object, auto release>
using Owned = std::unique_ptr<Object, Releaser<release>>;

struct Size {
    int width = 1;
    int height = 1;
    bool operator==(const Size&) const = default;
};

/// Its pixels are premultiplied, and start clear.
class Sprite {
public:
    explicit Sprite(Size size, cairo_format_t format = CAIRO_FORMAT_ARGB32);

    Size size() const { return size_; }
    cairo_surface_t* surface() const { return surface_.get(); }
    idleglow::Color* row(int y) const;

    void draw(const std::function<void(cairo_t*)>& paint) const;

    /// Puts a soft shadow behind all that has been drawn. `strength` is from 0 to 1.
    void addShadow(double radius, double strength) const;

    /// Replaces the frame's pixels where it lies, with its top left corner here.
    void copyTo(const idleglow::Pixels& frame, int left, int top) const;

private:
    Size size_;
    Owned<cairo_surface_t, cairo_surface_destroy> surface_;
};

void setColor(cairo_t* cairo, idleglow::Color color);
void addRoundedRectangle(cairo_t* cairo, double left, double top, double width, double height, double radius);

} // namespace overlays
