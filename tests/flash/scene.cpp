#include "scene.hpp"

#include <array>
#include <cmath>
#include <numbers>

namespace testing {
namespace {

std::uint32_t colorAfter(const Scene& scene, double periods) {
    const double phase = periods - std::floor(periods);
    const std::array shares{phase < 0.5 ? 0.0 : 1.0, (1 - std::cos(2 * std::numbers::pi * phase)) / 2, phase,
                            phase < 0.25 ? 1.0 : 0.0};
    const double share = shares.at(static_cast<std::size_t>(scene.wave));
    std::uint32_t color = 0xFF000000;
    for (const int shift : {0, 8, 16}) {
        color |= std::lround(std::lerp(scene.one >> shift & 0xFF, scene.other >> shift & 0xFF, share))
                 << shift;
    }
    return color;
}

std::uint32_t darkened(std::uint32_t color, int percent) {
    for (const int shift : {0, 8, 16}) {
        color -= (color >> shift & 0xFF) * (100 - percent) / 100 << shift;
    }
    return color;
}

} // namespace

void Scene::draw(glow::Frame& frame, double seconds) const {
    const std::array colors{colorAfter(*this, seconds * hertz), colorAfter(*this, seconds * hertz + 0.5)};
    const auto at = [&](int x, int y) {
        const bool inside = x >= area.x && x < area.right() && y >= area.y && y < area.bottom();
        const std::uint32_t color =
            inside ? colors.at((x / squares.width + y / squares.height) % 2) : backdrop;
        return textured ? darkened(color, 60 + (x * 7919 + y * y * 613) % 41) : color;
    };
    frame = {cells ? glow::FrameKind::cells : glow::FrameKind::pixels,
             {screen.width, cells ? screen.height / 2 : screen.height}};
    for (int y = 0; y < frame.size.height; ++y) {
        for (int x = 0; x < frame.size.width; ++x) {
            cells ? frame.cells.push_back({U'▀', at(x, 2 * y), at(x, 2 * y + 1)})
                  : frame.pixels.push_back(at(x, y));
        }
    }
}

} // namespace testing
