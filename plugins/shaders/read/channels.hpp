#pragma once

#include "read/shader.hpp"

namespace shaders {

/// Adds an input for each of iChannel0 to iChannel3 that the code names. A Shadertoy file does not say what
/// its channels held, so that is guessed from the way each is read.
void addChannels(Shader& shader);

} // namespace shaders
