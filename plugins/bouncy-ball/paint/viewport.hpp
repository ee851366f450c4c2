// Where the world lies in the output.
#pragma once

#include "engine/laws.hpp"

namespace bouncy {

/// The world is as wide as the output's aspect needs. An output too thin to play in gets the nearest world
/// that is not, in its middle.
class Viewport {
public:
    static constexpr double narrowestWorld = worldHeight / 10;
    static constexpr double widestWorld = worldHeight * 20;

    Viewport(int width, int height)
        : size_{static_cast<double>(width), static_cast<double>(height)},
          worldWidth_(std::clamp(worldHeight * size_.x / size_.y, narrowestWorld, widestWorld)),
          scale_(std::min(size_.x / worldWidth_, size_.y / worldHeight)),
          origin_((size_ - Vec2{worldWidth_, worldHeight} * scale_) * 0.5) {}

    bool operator==(const Viewport&) const = default;

    int width() const { return static_cast<int>(size_.x); }
    int height() const { return static_cast<int>(size_.y); }
    double worldWidth() const { return worldWidth_; }
    double pixelsPerUnit() const { return scale_; }
    Vec2 toPixels(Vec2 point) const { return origin_ + point * scale_; }
    /// From a pointer's place, 0 to 1 each way.
    Vec2 toWorld(Vec2 share) const {
        return (Vec2{share.x * size_.x, share.y * size_.y} - origin_) * (1 / scale_);
    }

private:
    Vec2 size_;
    double worldWidth_;
    double scale_;
    Vec2 origin_;
};

} // namespace bouncy
