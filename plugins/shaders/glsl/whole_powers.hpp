#pragma once

#include "glsl/outline.hpp"

namespace shaders {

/// GLSL leaves pow(x, 3.0) undefined for a negative x. Many drivers multiply it out, and shaders rely on
/// that, while Mesa gives NaN. This makes each pow whose exponent is a small whole number call a function
/// that works for any sign. Returns those functions, which go before the shader's code.
std::string signWholePowers(Tokens& tokens, const Outline& outline);

} // namespace shaders
