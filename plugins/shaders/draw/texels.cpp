#include "draw/texels.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <random>

namespace shaders {
namespace {

void appendRow(std::vector<float>& texels, std::span<const float> values, int width, const auto& summarise) {
    for (std::size_t x = 0; x < static_cast<std::size_t>(width); ++x) {
        const std::size_t first = x * values.size() / width;
        const std::size_t end = std::max(first + 1, (x + 1) * values.size() / width);
        const float value = summarise(values.subspan(first, end - first));
        texels.insert(texels.end(), {value, value, value, 1});
    }
}

} // namespace

Bitmap bitmapOf(Size size, std::span<const std::uint32_t> pixels, int largestSide) {
    const int factor = (std::max(size.width, size.height) + largestSide - 1) / largestSide;
    Bitmap bitmap{{(size.width + factor - 1) / factor, (size.height + factor - 1) / factor}};
    bitmap.bytes.reserve(std::size_t{4} * bitmap.size.width * bitmap.size.height);
    for (int top = (bitmap.size.height - 1) * factor; top >= 0; top -= factor) {
        for (int left = 0; left < size.width; left += factor) {
            std::array<unsigned, 4> sums{};
            unsigned count = 0;
            for (int y = top; y < std::min(top + factor, size.height); ++y) {
                for (int x = left; x < std::min(left + factor, size.width); ++x, ++count) {
                    const std::uint32_t pixel = pixels[static_cast<std::size_t>(y) * size.width + x];
                    sums = {sums[0] + (pixel >> 16 & 255), sums[1] + (pixel >> 8 & 255),
                            sums[2] + (pixel & 255), sums[3] + (pixel >> 24)};
                }
            }
            for (const unsigned sum : sums) {
                bitmap.bytes.push_back(static_cast<std::uint8_t>(sum / count));
            }
        }
    }
    return bitmap;
}

Bitmap noiseBitmap(std::uint64_t seed, int rise) {
    Bitmap bitmap{{256, 256}, std::vector<std::uint8_t>(std::size_t{4} * 256 * 256)};
    std::mt19937_64 random(seed);
    for (int y = 0; y < 256; ++y) {
        for (int x = 0; x < 256; ++x) {
            const int here = 4 * (y * 256 + x);
            const int moved = 4 * ((y + rise) % 256 * 256 + (x + 37) % 256);
            const std::uint64_t bits = random();
            bitmap.bytes[here] = bitmap.bytes[moved + 1] = bits & 255;
            bitmap.bytes[here + 2] = bitmap.bytes[moved + 3] = bits >> 8 & 255;
        }
    }
    return bitmap;
}

void appendWave(std::vector<float>& texels, std::span<const float> samples, int width) {
    appendRow(texels, samples, width, [](std::span<const float> part) {
        const auto quieter = [](float one, float other) { return std::abs(one) < std::abs(other); };
        return 0.5F + 0.5F * *std::max_element(part.begin(), part.end(), quieter);
    });
}

void appendSpectrum(std::vector<float>& texels, std::span<const float> bins, int width) {
    appendRow(texels, bins, width, [](std::span<const float> part) {
        return std::accumulate(part.begin(), part.end(), 0.0F) / static_cast<float>(part.size());
    });
}

} // namespace shaders
