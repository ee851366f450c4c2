#include "scene/texture.hpp"

#include <algorithm>

namespace rays {
namespace {

Bitmap halved(const Bitmap& full) {
    Bitmap half{(full.width + 1) / 2, (full.height + 1) / 2, {}};
    half.pixels.reserve(static_cast<std::size_t>(half.width) * half.height);
    for (int y = 0; y < full.height; y += 2) {
        for (int x = 0; x < full.width; x += 2) {
            // Two channels fit in each sum, with room to carry.
            std::uint32_t even = 0x00020002;
            std::uint32_t odd = 0x00020002;
            for (int corner = 0; corner < 4; ++corner) {
                const std::uint32_t pixel =
                    full.pixels[std::min(y + corner / 2, full.height - 1) * full.width +
                                std::min(x + corner % 2, full.width - 1)];
                even += pixel & 0x00FF00FF;
                odd += pixel >> 8 & 0x00FF00FF;
            }
            half.pixels.push_back((even >> 2 & 0x00FF00FF) | (odd << 6 & 0xFF00FF00));
        }
    }
    return half;
}

int wrapped(int index, int size, Texture::Wrap wrap) {
    if (wrap == Texture::Wrap::clamp) {
        return std::clamp(index, 0, size - 1);
    }
    const int period = wrap == Texture::Wrap::mirror ? 2 * size : size;
    const int place = (index % period + period) % period;
    return place < size ? place : period - 1 - place;
}

} // namespace

Texture::Texture(Bitmap bitmap, int maxSide, Wrap across, Wrap down) : across_(across), down_(down) {
    while (std::max(bitmap.width, bitmap.height) > maxSide) {
        bitmap = halved(bitmap);
    }
    levels_.push_back(std::move(bitmap));
    while (levels_.back().pixels.size() > 1) {
        levels_.push_back(halved(levels_.back()));
    }
}

glm::vec4 Texture::sample(glm::vec2 uv, float width) const {
    const Bitmap* level = levels_.data();
    while (level != &levels_.back() && width * std::max(level->width, level->height) > 2) {
        ++level;
    }
    const glm::vec2 place = glm::clamp(uv * glm::vec2(level->width, level->height) - 0.5F, -1e9F, 1e9F);
    const glm::ivec2 first(glm::floor(place));
    const glm::vec2 share = place - glm::vec2(first);
    const auto row = [&](int y) {
        const std::uint32_t* pixels = &level->pixels[wrapped(y, level->height, down_) * level->width];
        return glm::mix(channelsOf(pixels[wrapped(first.x, level->width, across_)]),
                        channelsOf(pixels[wrapped(first.x + 1, level->width, across_)]), share.x);
    };
    return glm::mix(row(first.y), row(first.y + 1), share.y);
}

} // namespace rays
