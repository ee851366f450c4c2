// A picture wrapped round a model.
#pragma once

#include <glm/glm.hpp>

#include <cstdint>
#include <vector>

namespace rays {

/// 0xAARRGGBB, top row first.
struct Bitmap {
    int width = 0;
    int height = 0;
    std::vector<std::uint32_t> pixels;
};

/// Red, green, blue and alpha of 0xAARRGGBB, from 0 to 1.
inline glm::vec4 channelsOf(std::uint32_t color) {
    return glm::vec4(color >> 16 & 255, color >> 8 & 255, color & 255, color >> 24) * (1.0F / 255);
}

/// Keeps the picture at every halved size too: one terminal cell covers thousands of its pixels.
class Texture {
public:
    enum class Wrap { repeat, clamp, mirror };

    /// The picture is halved until neither side is over `maxSide`.
    Texture(Bitmap bitmap, int maxSide, Wrap across, Wrap down);

    /// The mean colour around `uv`, over a patch `width` wide in the same units.
    glm::vec4 sample(glm::vec2 uv, float width) const;

private:
    std::vector<Bitmap> levels_;
    Wrap across_;
    Wrap down_;
};

} // namespace rays
