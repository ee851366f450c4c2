#include "picture.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace doom_fire {

namespace {

/// The source pixels, along one axis, that make up one pixel of the result.
struct Taps {
    int first = 0;
    std::vector<float> weights;
};

double catmullRom(double distance) {
    const double d = std::abs(distance);
    if (d < 1) {
        return (1.5 * d - 2.5) * d * d + 1;
    }
    return d < 2 ? ((-0.5 * d + 2.5) * d - 4) * d + 2 : 0;
}

Taps tapsFor(int index, int from, int to) {
    const double ratio = static_cast<double>(from) / to;
    const double reach = std::max(1.0, ratio);
    const double centre = (index + 0.5) * ratio - 0.5;
    Taps taps{std::max(0, static_cast<int>(std::ceil(centre - 2 * reach))), {}};
    double total = 0;
    for (int source = taps.first; source < from && source < centre + 2 * reach; ++source) {
        total += taps.weights.emplace_back(catmullRom((source - centre) / reach));
    }
    for (float& weight : taps.weights) {
        weight /= static_cast<float>(total);
    }
    return taps;
}

/// `line` has four channels a pixel, in the order of a pixel's bytes.
Rgb filtered(const std::vector<float>& line, const Taps& taps) {
    std::array<float, 4> sum{};
    const float* channel = &line[4 * taps.first];
    for (const float weight : taps.weights) {
        for (float& each : sum) {
            each += weight * *channel++;
        }
    }
    Rgb result = 0;
    auto* byte = reinterpret_cast<std::uint8_t*>(&result);
    for (const float each : sum) {
        *byte++ = static_cast<std::uint8_t>(std::clamp(each + 0.5F, 0.0F, 255.0F));
    }
    return result;
}

} // namespace

Size fitted(Size shape, double roomWidth, double roomHeight) {
    const double scale = std::min(roomWidth / shape.width, roomHeight / shape.height);
    return {std::max(1, static_cast<int>(std::lround(shape.width * scale))),
            std::max(1, static_cast<int>(std::lround(shape.height * scale)))};
}

void flatten(Picture& picture, Rgb backdrop) {
    for (Rgb& pixel : picture.pixels) {
        pixel = mixed(backdrop, pixel, pixel >> 24);
    }
}

Picture resampled(const Picture& picture, Size size, const Progress& progress) {
    std::vector<Taps> across(size.width);
    for (int x = 0; x < size.width; ++x) {
        across[x] = tapsFor(x, picture.size.width, size.width);
    }
    Picture result{size, {}};
    result.pixels.reserve(static_cast<std::size_t>(size.width) * size.height);
    std::vector<float> line(4 * picture.size.width);
    for (int y = 0; y < size.height; ++y) {
        progress(static_cast<double>(y) / size.height);
        const Taps down = tapsFor(y, picture.size.height, size.height);
        std::fill(line.begin(), line.end(), 0.0F);
        int source = down.first;
        for (const float weight : down.weights) {
            const auto* byte = reinterpret_cast<const std::uint8_t*>(picture.row(source++));
            for (float& channel : line) {
                channel += weight * static_cast<float>(*byte++);
            }
        }
        for (const Taps& taps : across) {
            result.pixels.push_back(filtered(line, taps));
        }
    }
    return result;
}

} // namespace doom_fire
