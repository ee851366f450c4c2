#pragma once

#include "gl_objects.hpp"
#include "palettes.hpp"

namespace gpu_fire {

/// Colours heat into the bound framebuffer, a pixel a cell.
class ColorPass {
public:
    explicit ColorPass(const std::string& glslHeader);

    void setPalette(const Palette& palette);

    void draw(const Texture& heat) const;
    /// With `stencil`, which is of the map's size, laid over the flames.
    void draw(const Texture& heat, const Texture& stencil, double opacity) const;

private:
    void start(const Program& program, const Texture& heat) const;

    Program plain_;
    Program overlaid_;
    Texture palette_;
};

} // namespace gpu_fire
