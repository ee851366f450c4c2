// Where a shader declares things. It reads no expressions, and what it cannot follow it leaves to the driver.
#pragma once

#include "read/tokens.hpp"

#include <map>
#include <set>

namespace shaders {

/// Places are indexes of tokens.
struct Declarator {
    std::size_t name = 0;
    int dimensions = 0; ///< of an array, counting those of its type
    std::optional<std::size_t> equals;
    std::size_t end = 0; ///< its comma or semicolon
};

/// A statement that declares variables.
struct Variables {
    enum class Scope { global, local, loop };

    Scope scope = Scope::local;
    std::size_t start = 0;
    std::string storage; ///< such as const, uniform or out; empty for plain variables
    std::string type;
    std::string typeSize; ///< the "[2]" of `float[2] a`
    std::vector<Declarator> declarators;
};

struct Parameter {
    std::string type;
    std::string name;
    bool output = false;
    bool array = false;
};

/// A definition or a prototype.
struct Function {
    std::size_t start = 0;
    std::string name;
    std::vector<Parameter> parameters;
    std::optional<std::size_t> body; ///< its opening brace
};

struct Outline {
    std::vector<Variables> variables;
    std::vector<Function> functions;
    /// A zero of each type that has one: GLSL's own, and the shader's structs.
    std::map<std::string, std::string> zeros;
    /// Of variables, functions and structs.
    std::set<std::string> globalNames;
    /// For each token, whether it lies where a function of ours may not be called, because GLSL wants a
    /// constant: a `const` declaration, an array's size, or a case's label.
    std::vector<bool> constant;
};

/// Passes over directives, so it is exact only for preprocessed code.
Outline outlineOf(const Tokens& tokens);

} // namespace shaders
