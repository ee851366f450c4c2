#pragma once

#include "read/tokens.hpp"

namespace shaders {

/// Whether the expression of an #if holds, or nothing if it is malformed. Its macros are already expanded,
/// and a word that is left counts as 0.
std::optional<bool> conditionHolds(const Tokens& expression);

} // namespace shaders
