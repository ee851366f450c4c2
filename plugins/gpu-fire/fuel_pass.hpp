#pragma once

#include "gl_objects.hpp"

#include <span>

namespace gpu_fire {

/// Each cell that is fuelled gets a random heat, clamped between these. If they cross, `most` wins.
struct Fuel {
    double least = 0;
    double most = 1;
    std::uint32_t salt = 0;
};

/// Draws fresh fuel into a heat map, in place of the heat that was there.
class FuelPass {
public:
    explicit FuelPass(const std::string& glslHeader);

    void floor(const Target& map, const Fuel& fuel) const;
    /// Lines with round ends.
    void strokes(const Target& map, const Fuel& fuel, std::span<const Segment> segments,
                 double radiusCells) const;
    /// `stencil` is of the map's size. The more opaque a texel, the more often its cell is fuelled.
    void stencil(const Target& map, const Fuel& fuel, const Texture& stencil) const;

private:
    Program floor_;
    Program strokes_;
    Program stencil_;
};

} // namespace gpu_fire
