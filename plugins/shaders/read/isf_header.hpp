#pragma once

#include "read/shader.hpp"

namespace shaders {

/// Fills in all that an ISF 1 or 2 header says, given a shader that has its stages. Throws a
/// ShaderError that names the line of the faulty entry.
void readIsfHeader(const BlockComment& comment, Shader& shader);

} // namespace shaders
