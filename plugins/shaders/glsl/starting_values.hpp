#pragma once

#include "glsl/outline.hpp"

namespace shaders {

/// Makes variables and `out` parameters start at zero, as they do in a browser. Moves the initialisers of
/// globals into functions, because GLSL ES allows only constants there and old shaders use uniforms.
/// Returns the statements that must run before the shader's own `main`.
std::string giveStartingValues(Tokens& tokens, const Outline& outline);

} // namespace shaders
