// Turns a user's shader into GLSL that both 3.30 and ES 3.00 accept.
#pragma once

#include "glsl/listing.hpp"
#include "read/shader.hpp"

namespace shaders {

/// Each listing needs a #version line before it, and then passLine().
struct Translation {
    Listing vertex;
    Listing fragment;
};

/// Beside the shader's own uniforms, the fragment stage has `igx_finish`: one of these.
enum class Finish { keep, opaque, overBlack };

/// Makes PASSINDEX a constant, so that the driver leaves out the other passes' code.
std::string passLine(std::size_t pass);

Translation translate(const Shader& shader);

} // namespace shaders
