#include "stamp.hpp"

#include "engine/lanes.hpp"

namespace bouncy {
namespace {

struct Channels {
    Floats red;
    Floats green;
    Floats blue;
};

inline Channels unpack(Ints pixels) {
    return {__builtin_convertvector(pixels >> 16 & 255, Floats),
            __builtin_convertvector(pixels >> 8 & 255, Floats),
            __builtin_convertvector(pixels & 255, Floats)};
}

inline Ints level(Floats value) { return __builtin_convertvector(lesser(value + 0.5F, splat(255)), Ints); }

/// What four pixels become: `kept` of what they were, plus `tint` of the disc's colour, plus `white`.
struct Ink {
    Floats kept;
    Floats tint;
    Floats white;
};

/// `at` is from the centre, in radii.
inline Ink glossyInk(Points at, Floats cover) {
    const Floats depth = root(greater(1 - dot(at, at), Floats{}));
    const Floats lit = greater(at.x * -0.40F + at.y * -0.56F + depth * 0.72F, Floats{});
    const Floats fromBelow = greater(at.x * 0.35F + at.y * 0.75F - depth * 0.4F, Floats{});
    Floats glint = greater(at.x * -0.30F + at.y * -0.42F + depth * 0.856F, splat(0.5F));
    glint *= glint;
    glint *= glint;
    glint *= glint;
    const Floats sheen = glint;
    glint *= glint;
    glint *= glint;
    return {1 - cover, cover * (0.34F + 0.68F * lit + 0.3F * fromBelow), cover * (150 * glint + 22 * sheen)};
}

template <Finish finish>
void pressAs(const Stamp& stamp, const Band& band) {
    // A disc smaller than a pixel is drawn a pixel wide, and fainter, to give the same amount of light.
    const float strength = std::min(1.0F, stamp.radius * stamp.radius * 3);
    const float extent = stamp.extent();
    const float perRadius = 1 / (extent - 0.5F);
    const Channels color = unpack(Ints{} + static_cast<std::int32_t>(stamp.color & 0xFFFFFF));
    const int top = std::max(band.top, static_cast<int>(stamp.y - extent + 0.5F));
    const int bottom = std::min(band.bottom, static_cast<int>(stamp.y + extent + 0.5F));
    for (int y = top; y < bottom; ++y) {
        const float down = static_cast<float>(y) + 0.5F - stamp.y;
        const float half = std::sqrt(std::max(extent * extent - down * down, 0.0F));
        const int left = std::max(0, static_cast<int>(stamp.x - half + 0.5F));
        const int right = std::min(band.width, static_cast<int>(stamp.x + half + 0.5F));
        Rgb* row = band.row(y);
        Points at{Floats{0.5F, 1.5F, 2.5F, 3.5F} + (static_cast<float>(left) - stamp.x), splat(down)};
        for (int x = left; x < right; x += laneCount, at.x += laneCount) {
            Ink ink{};
            if constexpr (finish == Finish::halo) {
                const Floats fade = greater(1 - dot(at, at) * (perRadius * perRadius), Floats{});
                const Floats squared = fade * fade;
                ink = {splat(1), squared * squared * fade * strength, Floats{}};
            } else {
                const Floats cover = between(extent - root(dot(at, at)), Floats{}, splat(1)) * strength;
                ink = finish == Finish::glossy ? glossyInk(at * splat(perRadius), cover)
                                               : Ink{1 - cover, cover, Floats{}};
            }
            const auto blend = [&ink](Floats behind, Floats own) {
                const Floats tinted = behind * ink.kept + own * ink.tint;
                return level(finish == Finish::glossy ? tinted + ink.white : tinted);
            };
            const Channels behind = unpack(load<Ints>(row + x));
            store(row + x, blend(behind.red, color.red) << 16 | blend(behind.green, color.green) << 8 |
                               blend(behind.blue, color.blue));
        }
    }
}

} // namespace

void press(const Stamp& stamp, const Band& band) {
    switch (stamp.finish) {
    case Finish::flat: return pressAs<Finish::flat>(stamp, band);
    case Finish::glossy: return pressAs<Finish::glossy>(stamp, band);
    case Finish::halo: return pressAs<Finish::halo>(stamp, band);
    }
}

} // namespace bouncy
