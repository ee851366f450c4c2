#pragma once

#include "read/header_json.hpp"
#include "read/shader.hpp"

namespace shaders {

/// One entry of INPUTS, but for its id. Its range is in order and holds its default, whatever the entry
/// says. The shader's code tells whether a point with no range is in pixels.
Input readIsfInput(const Fields& entry, const Shader& shader);

/// Throws unless the name can be a variable's. `what` is its key, as "NAME".
std::string checkedName(const Fields& where, const std::string& what, const std::string& name);

} // namespace shaders
