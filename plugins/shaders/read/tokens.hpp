// GLSL as tokens, each of which knows its line.
#pragma once

#include "read/source_text.hpp"

#include <optional>
#include <vector>

namespace shaders {

struct Token {
    enum class Kind { word, number, symbol };

    Kind kind = Kind::symbol;
    std::string text; ///< a symbol is one character, so "+=" is two tokens with no space between
    int line = 0;
    bool spaced = false;     ///< there is space before it
    bool startsLine = false; ///< not counting lines that a backslash continues
    bool directive = false;  ///< it is on a preprocessor line

    bool isWord() const { return kind == Kind::word; }
    /// 1 for a bracket that opens, and -1 for one that closes.
    int nesting() const { return isAmong(text, "( [ {") - isAmong(text, ") ] }"); }
};

using Tokens = std::vector<Token>;

struct BlockComment {
    std::string text;
    int line = 0;
    std::size_t tokensBefore = 0;
};

struct Scanned {
    Tokens tokens;
    std::vector<BlockComment> comments;
};

/// Throws if a comment is never closed, or as checkNesting() does.
Scanned scan(const SourceText& source);
/// Throws if brackets nest deeply enough to overflow a driver's stack.
void checkNesting(const std::string& file, const Tokens& tokens);

/// The commas in the bracket at `open`, and then its end; or nothing if it is never closed.
std::vector<std::size_t> argumentEnds(const Tokens& tokens, std::size_t open);

bool isIdentifier(std::string_view text);
bool mentions(const Tokens& tokens, std::string_view word);
/// Whether they hold `void name(`.
bool definesProcedure(const Tokens& tokens, std::string_view name);

} // namespace shaders
