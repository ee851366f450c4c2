#pragma once

#include "read/tokens.hpp"

#include <functional>
#include <map>

namespace shaders {

/// The value of a macro that the driver or the player defines, such as GL_ES.
using Predefined = std::function<std::optional<int>(const std::string& name)>;

/// The macros that are defined at some place in a file. Throws ShaderErrors.
class Macros {
public:
    Macros(std::string file, Predefined predefined)
        : file_(std::move(file)), predefined_(std::move(predefined)) {}

    /// From what follows `#define`, which starts with a word.
    void define(const Tokens& definition);
    void undefine(const std::string& name) { macros_.erase(name); }
    bool has(const std::string& name) const { return macros_.contains(name) || predefined_(name); }
    /// What comes from a macro's body gets the line where the macro is used.
    Tokens expanded(const Tokens& tokens);

private:
    struct Macro {
        std::optional<std::vector<std::string>> parameters;
        Tokens body;
        bool expanding = false;
    };
    struct Piece {
        Token token;
        bool settled = false;  ///< it named a macro inside that macro, so it never expands
        Macro* ends = nullptr; ///< it is no token, but marks where this one's expansion stops
    };
    using Pieces = std::vector<Piece>;

    Pieces expand(const Pieces& pieces, int depth);
    /// `pending` is what is still to be read, last first.
    static bool skipEnds(Pieces& pending);
    Piece take(Pieces& pending);
    std::vector<Pieces> takeArguments(Pieces& pending, const Token& name, std::size_t count);
    Pieces substitute(const Macro& macro, const std::vector<Pieces>& arguments, int line, int depth);
    void spend(const Pieces& pieces, int line);

    std::string file_;
    Predefined predefined_;
    std::map<std::string, Macro> macros_;
    std::size_t spentBytes_ = 0;
};

} // namespace shaders
