// Names that were free when a shader was written, and that GLSL has since taken.
#pragma once

#include "glsl/outline.hpp"

#include <functional>

namespace shaders {

/// What a name from the header is called in the translation.
std::string translatedName(const std::string& name);

/// Gives the names from the header, which `isDeclared` tells, their translated names.
void renameHeaderNames(Tokens& tokens, const std::function<bool(std::string_view)>& isDeclared);

/// Renames what is called by a reserved word.
void renameReservedWords(Tokens& tokens);

/// Lets a shader define a function with a built-in's name, which GLSL ES forbids, and still call the
/// built-in with other types.
void renameOwnBuiltIns(Tokens& tokens, const Outline& outline);

} // namespace shaders
