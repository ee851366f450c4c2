#pragma once

#include "glsl/outline.hpp"

namespace shaders {

/// GLSL leaves pow(x, 3.0) undefined for a negative x. Many drivers multiply it out, and shaders rely on
/// that, while Mesa gives NaN. This rewrites each pow whose exponent is a small whole number to work for any
/// sign.
void signWholePowers(Tokens& tokens, const Outline& outline);

} // namespace shaders
