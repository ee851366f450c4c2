#include "read/macros.hpp"

#include <algorithm>

namespace shaders {
namespace {

constexpr int maxMacroDepth = 256;
constexpr std::size_t maxExpandedBytes = 2'000'000;

bool pastesAt(const Tokens& body, std::size_t at) {
    return at + 2 < body.size() && body[at].text == "#" && body[at + 1].text == "#";
}

} // namespace

void Macros::define(const Tokens& definition) {
    Macro macro;
    auto at = definition.begin() + 1;
    if (at != definition.end() && at->text == "(" && !at->spaced) {
        macro.parameters.emplace();
        for (++at; at != definition.end() && (at->isWord() || at->text == ","); ++at) {
            if (at->isWord()) {
                macro.parameters->push_back(at->text);
            }
        }
        if (at == definition.end() || (at++)->text != ")") {
            throw ShaderError(file_, definition[0].line,
                              "a macro's parameters are names in brackets, as in #define F(a, b)");
        }
    }
    macro.body.assign(at, definition.end());
    macros_[definition[0].text] = std::move(macro);
}

Tokens Macros::expanded(const Tokens& tokens) {
    Pieces pieces;
    for (const Token& token : tokens) {
        pieces.push_back({token});
    }
    Tokens result;
    for (Piece& piece : expand(pieces, 0)) {
        piece.token.directive = piece.token.startsLine = false;
        result.push_back(std::move(piece.token));
    }
    return result;
}

Macros::Pieces Macros::expand(const Pieces& pieces, int depth) {
    Pieces pending(pieces.rbegin(), pieces.rend());
    Pieces done;
    while (skipEnds(pending)) {
        Piece piece = take(pending);
        Token& name = piece.token;
        const auto found = piece.settled ? macros_.end() : macros_.find(name.text);
        if (found == macros_.end() && name.isWord()) {
            if (const auto value = name.text == "__LINE__" ? name.line : predefined_(name.text)) {
                name = {Token::Kind::number, std::to_string(*value), name.line, true};
            }
        }
        if (found == macros_.end() ||
            (found->second.parameters && !(skipEnds(pending) && pending.back().token.text == "("))) {
            done.push_back(std::move(piece));
            continue;
        }
        if (depth > maxMacroDepth) {
            throw ShaderError(file_, name.line, "macros nest more than 256 deep here");
        }
        Macro& macro = found->second;
        const auto arguments =
            macro.parameters ? takeArguments(pending, name, macro.parameters->size()) : std::vector<Pieces>();
        const Pieces body = substitute(macro, arguments, name.line, depth);
        macro.expanding = true;
        pending.push_back({{}, false, &macro});
        pending.insert(pending.end(), body.rbegin(), body.rend());
    }
    return done;
}

bool Macros::skipEnds(Pieces& pending) {
    while (!pending.empty() && pending.back().ends != nullptr) {
        pending.back().ends->expanding = false;
        pending.pop_back();
        if (!pending.empty()) {
            pending.back().token.spaced = true; // two minus signs that meet are no decrement
        }
    }
    return !pending.empty();
}

Macros::Piece Macros::take(Pieces& pending) {
    Piece piece = std::move(pending.back());
    pending.pop_back();
    const auto found = macros_.find(piece.token.text);
    piece.settled = piece.settled || (found != macros_.end() && found->second.expanding);
    return piece;
}

std::vector<Macros::Pieces> Macros::takeArguments(Pieces& pending, const Token& name, std::size_t count) {
    std::vector<Pieces> arguments(1);
    pending.pop_back();
    for (int depth = 0; skipEnds(pending);) {
        Piece piece = take(pending);
        depth += (piece.token.text == "(") - (piece.token.text == ")");
        if (depth < 0) {
            const bool none = count == 0 && arguments.size() == 1 && arguments[0].empty();
            if (!none && arguments.size() != count) {
                throw ShaderError(file_, name.line,
                                  "the macro " + inQuotes(name.text) + " takes " + std::to_string(count) +
                                      (count == 1 ? " argument" : " arguments") + ", and is given " +
                                      std::to_string(arguments.size()));
            }
            return arguments;
        }
        if (depth == 0 && piece.token.text == ",") {
            arguments.emplace_back();
        } else {
            arguments.back().push_back(std::move(piece));
        }
    }
    throw ShaderError(file_, name.line, "the bracket after " + inQuotes(name.text) + " is never closed");
}

Macros::Pieces Macros::substitute(const Macro& macro, const std::vector<Pieces>& arguments, int line,
                                  int depth) {
    const std::vector<std::string> names = macro.parameters.value_or(std::vector<std::string>());
    Pieces result;
    bool apart = true;
    bool pasting = false;
    std::size_t operandStart = 0;
    for (std::size_t at = 0; at < macro.body.size(); ++at) {
        if (pastesAt(macro.body, at)) {
            pasting = true;
            ++at;
            continue;
        }
        Pieces next{{macro.body[at]}};
        next[0].token.line = line;
        const auto parameter = std::find(names.begin(), names.end(), macro.body[at].text);
        if (parameter != names.end()) {
            next = arguments[parameter - names.begin()];
            spend(next, line);
            next = pasting || pastesAt(macro.body, at + 1) ? next : expand(next, depth + 1);
        }
        spend(next, line);
        operandStart = pasting ? operandStart : result.size();
        if (!next.empty() && pasting && result.size() > operandStart) {
            Token& left = result.back().token;
            left.text += next[0].token.text;
            result.back().settled = false;
            next.erase(next.begin());
        } else if (!next.empty()) {
            next[0].token.spaced = next[0].token.spaced || apart || parameter != names.end();
        }
        result.insert(result.end(), next.begin(), next.end());
        apart = parameter != names.end();
        pasting = false;
    }
    return result;
}

void Macros::spend(const Pieces& pieces, int line) {
    spentBytes_ += pieces.empty() ? 1 : 0;
    for (const Piece& piece : pieces) {
        spentBytes_ += piece.token.text.size();
    }
    if (spentBytes_ > maxExpandedBytes) {
        throw ShaderError(file_, line, "its macros make more than 2,000,000 bytes of code by here");
    }
}

} // namespace shaders
