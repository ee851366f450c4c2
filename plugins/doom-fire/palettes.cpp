#include "palettes.hpp"

namespace doom_fire {

namespace {

/// Spreads `stops`, coldest first, evenly over the heats.
constexpr Palette graded(const char* id, const char* label, std::initializer_list<Rgb> stops) {
    Palette palette{id, label, {background}};
    const int spans = static_cast<int>(stops.size()) - 1;
    for (int heat = 1; heat <= maxHeat; ++heat) {
        const int upper = (heat * spans + maxHeat - 1) / maxHeat;
        const int share = (heat * spans - (upper - 1) * maxHeat) * 255 / maxHeat;
        palette.colors[heat] = opaque | mixed(stops.begin()[upper - 1], stops.begin()[upper], share);
    }
    return palette;
}

constexpr std::array allPalettes{
    graded("classic", "Classic",
           {0x070707, 0x1F0707, 0x2F0F07, 0x470F07, 0x571707, 0x671F07, 0x771F07, 0x8F2707,
            0x9F2F07, 0xAF3F07, 0xBF4707, 0xC74707, 0xDF4F07, 0xDF5707, 0xDF5707, 0xD75F07,
            0xD75F07, 0xD7670F, 0xCF6F0F, 0xCF770F, 0xCF7F0F, 0xCF8717, 0xC78717, 0xC78F17,
            0xC7971F, 0xBF9F1F, 0xBF9F1F, 0xBFA727, 0xBFA727, 0xBFAF2F, 0xB7AF2F, 0xB7B72F,
            0xB7B737, 0xCFCF6F, 0xDFDF9F, 0xEFEFC7, 0xFFFFFF}),
    graded("blaze", "Blaze",
           {background, 0x5A0A05, 0xB42305, 0xF05A0A, 0xFF9614, 0xFFC83C, 0xFFEB96, 0xFFFFFF}),
    graded("embers", "Embers", {background, 0x260605, 0x4B0A05, 0x781405, 0xAA2305, 0xDC460A, 0xFF9628}),
    graded("gas", "Gas blue", {background, 0x0A0F46, 0x0F289B, 0x145AE1, 0x2896FA, 0x6ED2FF, 0xF0FFFF}),
    graded("toxic", "Toxic green", {background, 0x07320F, 0x0F6914, 0x32A514, 0x78D71E, 0xC8F550, 0xFAFFDC}),
    graded("violet", "Violet", {background, 0x280A50, 0x5F1496, 0xAA1EAF, 0xEB469B, 0xFF9696, 0xFFF0DC}),
    graded("ghost", "Ghost", {background, 0x192028, 0x37464F, 0x5F737D, 0x91A5AA, 0xC8D7D7, 0xFFFFFF}),
    graded("spectrum", "Spectrum",
           {background, 0x46148C, 0x1E50E6, 0x14B4C8, 0x32C83C, 0xF0DC1E, 0xFA7814, 0xE61E28, 0xFFDCDC}),
};

} // namespace

std::span<const Palette> palettes() { return allPalettes; }

} // namespace doom_fire
