#include "palettes.hpp"

#include <algorithm>

namespace gpu_fire {

namespace {

constexpr Palette classicPalette() {
    const auto capped = [](int value) { return static_cast<std::uint8_t>(std::min(value, 255)); };
    Palette palette{"classic", "Classic", {}};
    for (int i = 0; i < 256; ++i) {
        palette.entries[i] = {255, capped(2 * i), capped(i / 3), capped(5 * i)};
    }
    return palette;
}

/// Where a palette's colours stand. Fuel averages half the range, so most of them are below that.
constexpr std::array<int, 7> stopHeats{0, 16, 42, 76, 116, 165, 255};

constexpr Palette shaded(const char* id, const char* label, const std::array<int, stopHeats.size()>& colors) {
    Palette palette{id, label, {}};
    std::size_t upper = 1;
    for (int i = 0; i < 256; ++i) {
        upper += i > stopHeats[upper] ? 1 : 0;
        palette.entries[i][3] = 255;
        for (int channel = 0; channel < 3; ++channel) {
            const int from = colors[upper - 1] >> (16 - 8 * channel) & 255;
            const int to = colors[upper] >> (16 - 8 * channel) & 255;
            palette.entries[i][channel] = static_cast<std::uint8_t>(
                from + (to - from) * (i - stopHeats[upper - 1]) / (stopHeats[upper] - stopHeats[upper - 1]));
        }
    }
    return palette;
}

constexpr std::array allPalettes{
    classicPalette(),
    shaded("blaze", "Blaze", {0, 0x460500, 0xB92300, 0xFA6E05, 0xFFB928, 0xFFEB96, 0xFFFFFF}),
    shaded("embers", "Embers", {0, 0x230200, 0x5F0A00, 0xA51E00, 0xE14B05, 0xFF8C1E, 0xFFD278}),
    shaded("gas", "Gas blue", {0, 0x03083C, 0x0A28AA, 0x146EF5, 0x46BEFF, 0xBEF0FF, 0xFFFFFF}),
    shaded("toxic", "Toxic green", {0, 0x02280A, 0x0A6E14, 0x3CB914, 0x9BEB28, 0xE6FF96, 0xFFFFFF}),
    shaded("violet", "Violet", {0, 0x1E0546, 0x6414A5, 0xC828B4, 0xFF6E96, 0xFFC8AA, 0xFFFFFF}),
    shaded("ghost", "Ghost", {0, 0x121A20, 0x37464F, 0x6E828C, 0xAABEC3, 0xE1EBEB, 0xFFFFFF}),
    shaded("aurora", "Aurora", {0, 0x28084B, 0x1E3CA0, 0x0A9B9B, 0x32E687, 0xC8FFB4, 0xFFFFFF}),
};

} // namespace

std::span<const Palette> palettes() { return allPalettes; }

} // namespace gpu_fire
