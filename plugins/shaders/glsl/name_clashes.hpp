// Names that were free when a shader was written, and that GLSL has since taken.
#pragma once

#include "glsl/outline.hpp"

#include <functional>

namespace shaders {

/// What a name from the header is called in the translation.
std::string translatedName(const std::string& name);

/// Renames what is called by a reserved word. `isDeclared` tells the names from the header.
void renameReservedWords(Tokens& tokens, const std::function<bool(std::string_view)>& isDeclared);

/// Lets a shader define a function with a built-in's name, which GLSL ES forbids, and still call the
/// built-in with other types.
void renameOwnBuiltIns(Tokens& tokens, const Outline& outline);

} // namespace shaders
