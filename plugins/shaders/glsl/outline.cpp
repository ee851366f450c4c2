#include "glsl/outline.hpp"

#include <algorithm>

namespace shaders {
namespace {

constexpr std::string_view valueTypes =
    "float int uint bool vec2 vec3 vec4 ivec2 ivec3 ivec4 uvec2 uvec3 uvec4 bvec2 bvec3 bvec4 mat2 mat3 mat4 "
    "mat2x2 mat2x3 mat2x4 mat3x2 mat3x3 mat3x4 mat4x2 mat4x3 mat4x4";
constexpr std::size_t maxZeroBytes = 1000;

/// `run` is the tokens outside directives.
class Outliner {
public:
    Outliner(const Tokens& tokens, std::vector<std::size_t> run, Outline& outline)
        : tokens_(tokens), run_(std::move(run)), outline_(outline) {}

    void read() {
        markConstants();
        int depth = 0;
        for (std::size_t at = 0; at < run_.size(); ++at) {
            const bool inLoop = at >= 2 && text(at - 1) == "(" && text(at - 2) == "for";
            if (at == 0 || inLoop || isAmong(text(at - 1), "; { } :")) {
                at = statement(at, inLoop       ? Variables::Scope::loop
                                   : depth == 0 ? Variables::Scope::global
                                                : Variables::Scope::local);
            }
            depth = std::max(0, depth + (text(at) == "{") - (text(at) == "}"));
        }
    }

private:
    std::string_view text(std::size_t at) const {
        return at < run_.size() ? std::string_view(tokens_[run_[at]].text) : "";
    }
    bool isWord(std::size_t at) const { return at < run_.size() && tokens_[run_[at]].isWord(); }

    void markConstant(std::size_t from, std::size_t to) {
        for (; from < std::min(to, run_.size()); ++from) {
            outline_.constant[run_[from]] = true;
        }
    }

    /// Those that are not in a statement of variables.
    void markConstants() {
        for (std::size_t at = 2; at < run_.size(); ++at) {
            const bool sizes =
                text(at) == "[" && (isAmong(text(at - 1), valueTypes) ||
                                    (isWord(at - 2) && !isAmong(text(at - 2), "return else do")));
            if (!outline_.constant[run_[at]] && (sizes || text(at) == "case")) {
                markConstant(at, find(at + 1, sizes ? "]" : ":"));
            }
        }
    }

    /// Returns what follows any number of `[size]`, and counts them.
    std::size_t skipSizes(std::size_t at, int& dimensions) {
        for (; text(at) == "["; ++dimensions) {
            const std::size_t end = find(at + 1, "]");
            markConstant(at, end);
            at = end + 1;
        }
        return at;
    }

    /// The first of `stops` that is outside brackets opened from here on, or else the end of the statement.
    std::size_t find(std::size_t at, std::string_view stops) const {
        for (int depth = 0; at < run_.size() && text(at) != ";"; ++at) {
            if (depth == 0 && isAmong(text(at), stops)) {
                break;
            }
            depth += isAmong(text(at), "( [ {") - isAmong(text(at), ") ] }");
        }
        return at;
    }

    /// Returns the last token that it has dealt with, or `start`.
    std::size_t statement(std::size_t start, Variables::Scope scope) {
        Variables found{scope, run_[start]};
        std::size_t at = text(start) == "layout" ? find(start + 2, ")") + 1 : start;
        for (;
             isAmong(text(at), "const uniform in out varying attribute flat smooth centroid invariant highp "
                               "mediump lowp");
             ++at) {
            found.storage = text(at).ends_with('p') ? found.storage : text(at);
        }
        const bool global = scope == Variables::Scope::global;
        if (global && isWord(at) && text(at + 1) == "{" && !found.storage.empty()) {
            while (at < run_.size() && text(at) != "}") {
                ++at; // the members of a uniform block are no variables of its own
            }
            return at;
        }
        const bool structured = text(at) == "struct";
        found.type = text(at + (structured ? 1 : 0));
        if (structured) {
            if (global) {
                outline_.globalNames.insert(found.type);
            }
            start = at = structure(at);
        } else if (!isWord(at) || isAmong(text(at), "return else do case precision")) {
            return start;
        }
        const int dimensions = text(at + 1) == "[" ? 1 : 0;
        const std::size_t name = dimensions > 0 ? find(at + 2, "]") + 1 : at + 1;
        if (!isWord(name)) {
            return start;
        }
        if (text(name + 1) == "(") {
            return global ? function(start, name) : start;
        }
        while (++at < name) {
            found.typeSize.append(tokens_[run_[at]].spaced ? " " : "").append(text(at));
        }
        const std::size_t end = declarators(name, dimensions, found);
        if (found.storage == "const") {
            markConstant(name, end);
        }
        if (text(end) != ";" || found.declarators.empty()) {
            return std::max(start, end - 1);
        }
        for (const Declarator& each : found.declarators) {
            if (global) {
                outline_.globalNames.insert(tokens_[each.name].text);
            }
        }
        outline_.variables.push_back(std::move(found));
        return end;
    }

    /// Returns where they end, which is a semicolon if they are well formed.
    std::size_t declarators(std::size_t at, int dimensions, Variables& found) {
        while (isWord(at)) {
            Declarator one{run_[at], dimensions};
            at = skipSizes(at + 1, one.dimensions);
            if (text(at) == "=") {
                one.equals = run_[at];
                at = find(at, ", }");
            }
            if (!isAmong(text(at), ", ;")) {
                break;
            }
            one.end = run_[at];
            found.declarators.push_back(one);
            if (text(at) == ";") {
                return at;
            }
            ++at;
        }
        found.declarators.clear();
        return at;
    }

    /// Its members must not be taken for variables.
    std::size_t structure(std::size_t at) {
        const std::string name(text(at + 1));
        std::string zero;
        bool simple = text(at + 2) == "{";
        for (at += simple ? 3 : 2; at < run_.size() && text(at) != "}"; ++at) {
            at += isAmong(text(at), "highp mediump lowp") ? 1 : 0;
            const auto member = outline_.zeros.find(std::string(text(at)));
            Variables members;
            at = find(declarators(at + 1, 0, members), "}");
            simple = simple && member != outline_.zeros.end() && !members.declarators.empty();
            for (const Declarator& each : members.declarators) {
                simple = simple && each.dimensions == 0 && zero.size() < maxZeroBytes;
                zero += simple ? (zero.empty() ? "" : ", ") + member->second : "";
            }
        }
        // One that is declared twice is in two scopes, and may differ between them.
        if (structures_.insert(name).second && simple) {
            outline_.zeros[name] = name + "(" + zero + ")";
        } else {
            outline_.zeros.erase(name);
        }
        return at;
    }

    std::size_t function(std::size_t start, std::size_t name) {
        Function found{run_[start], std::string(text(name))};
        std::size_t at = name + 1;
        while (isAmong(text(at), "( ,")) {
            Parameter parameter;
            const std::size_t end = find(++at, ", )");
            for (; isAmong(text(at), "const in out inout highp mediump lowp"); ++at) {
                parameter.output = parameter.output || text(at) == "out";
            }
            parameter.type = text(at);
            parameter.name = isWord(at + 1) ? text(at + 1) : "";
            parameter.array = end > at + 2;
            if (at < end && parameter.type != "void") {
                found.parameters.push_back(parameter);
            }
            at = end;
        }
        if (text(at + 1) == "{") {
            found.body = run_[at + 1];
        }
        outline_.globalNames.insert(found.name);
        outline_.functions.push_back(std::move(found));
        return at;
    }

    const Tokens& tokens_;
    std::vector<std::size_t> run_;
    Outline& outline_;
    std::set<std::string> structures_;
};

} // namespace

Outline outlineOf(const Tokens& tokens) {
    Outline outline;
    std::vector<std::size_t> code;
    outline.constant.resize(tokens.size());
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        const Token& token = tokens[at];
        if (!token.directive) {
            code.push_back(at);
        }
        if (token.isWord() && isAmong(token.text, valueTypes)) {
            outline.zeros[token.text] = token.text + "(0)";
        }
    }
    Outliner(tokens, std::move(code), outline).read();
    return outline;
}

} // namespace shaders
