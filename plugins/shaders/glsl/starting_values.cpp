#include "glsl/starting_values.hpp"

#include <algorithm>

namespace shaders {
namespace {

std::string zeroingLoop(const std::string& array, const std::string& zero) {
    return " for (int igx_i = 0; igx_i < " + array + ".length(); ++igx_i) " + array + "[igx_i] = " + zero +
           ";";
}

class Starter {
public:
    Starter(Tokens& tokens, const Outline& outline)
        : tokens_(tokens), outline_(outline), moving_(canMoveAll()) {}

    void start(const Variables& variables) {
        if (!variables.storage.empty()) {
            return;
        }
        const auto zero = outline_.zeros.find(variables.type);
        const bool global = variables.scope == Variables::Scope::global;
        std::string loops;
        for (const Declarator& each : variables.declarators) {
            if (each.equals && global && moving_ && !isLiteral(each)) {
                moveInitialiser(variables, each);
            } else if (each.equals || zero == outline_.zeros.end() || each.dimensions > 1) {
                continue;
            } else if (each.dimensions == 0) {
                tokens_[each.end].text.insert(0, " = " + zero->second);
            } else if (global) {
                endWithFunction(variables, each,
                                "; void " + newFunction() + "() {" +
                                    zeroingLoop(tokens_[each.name].text, zero->second));
            } else {
                loops += zeroingLoop(tokens_[each.name].text, zero->second);
            }
        }
        if (variables.scope == Variables::Scope::local) {
            tokens_[variables.declarators.back().end].text += loops;
        }
    }

    void start(const Function& function) {
        for (const Parameter& parameter : function.parameters) {
            const auto zero = outline_.zeros.find(parameter.type);
            if (function.body && parameter.output && !parameter.array && !parameter.name.empty() &&
                zero != outline_.zeros.end()) {
                tokens_[*function.body].text += " " + parameter.name + " = " + zero->second + ";";
            }
        }
    }

    const std::string& calls() const { return calls_; }

private:
    /// An initialiser that stayed behind would run before those that were moved, and might read them.
    bool canMoveAll() const {
        std::set<std::size_t> understood;
        for (const Variables& variables : outline_.variables) {
            for (const Declarator& each : variables.declarators) {
                const bool movable = each.equals && isIdentifier(variables.type) && each.dimensions < 2 &&
                                     tokens_[*each.equals + 1].text != "{";
                if (each.equals && (variables.storage == "const" || (movable && variables.storage.empty()) ||
                                    isLiteral(each))) {
                    understood.insert(each.end);
                }
            }
        }
        int depth = 0;
        bool assigning = false;
        for (std::size_t at = 0; at < tokens_.size(); ++at) {
            depth += tokens_[at].nesting();
            assigning = !understood.contains(at) && (assigning || (depth == 0 && tokens_[at].text == "="));
            if (assigning && tokens_[at].text == ";") {
                return false;
            }
        }
        return true;
    }

    bool isLiteral(const Declarator& declarator) const {
        return std::none_of(&tokens_[*declarator.equals], &tokens_[declarator.end], [&](const Token& token) {
            return token.isWord() && !outline_.zeros.contains(token.text);
        });
    }

    /// `T a = x, b;` becomes `T a; void f() { a = x; } T b;`, and every part stays on its line.
    void moveInitialiser(const Variables& variables, const Declarator& declarator) {
        const std::size_t equals = *declarator.equals;
        if (tokens_[equals - 2].text == "[" && tokens_[equals - 1].text == "]") {
            tokens_[equals - 2].text += lengthOf(declarator);
        } else if (variables.typeSize == "[]") {
            // The size goes into the type, which may have been written again after the declarator before.
            std::string& before = tokens_[declarator.name - 1].text;
            before.insert(std::min(before.rfind(']'), before.size()), lengthOf(declarator));
        }
        const std::string& name = tokens_[declarator.name].text;
        tokens_[equals].text = "; void " + newFunction() + "() { " + name + " =";
        endWithFunction(variables, declarator, ";");
    }

    /// Of the array that it starts as.
    std::string lengthOf(const Declarator& declarator) const {
        const std::size_t first = *declarator.equals + 1;
        if (tokens_[first + 1].text == "[") {
            const std::vector<std::size_t> size = argumentEnds(tokens_, first + 1);
            return std::to_string(size.empty() ? 0 : argumentEnds(tokens_, size.back() + 1).size());
        }
        std::string value;
        for (std::size_t at = first; at < declarator.end; ++at) {
            value.append(tokens_[at].spaced ? " " : "").append(tokens_[at].text);
        }
        return "(" + value + ").length()";
    }

    /// Ends the declarator with the rest of a function, and starts the statement again for any that follow.
    void endWithFunction(const Variables& variables, const Declarator& declarator, const std::string& code) {
        std::string& end = tokens_[declarator.end].text;
        end = code + " } " + (end == "," ? variables.type + variables.typeSize + " " : "");
    }

    std::string newFunction() {
        std::string name = "igx_start" + std::to_string(++count_);
        calls_ += name + "();\n";
        return name;
    }

    Tokens& tokens_;
    const Outline& outline_;
    bool moving_;
    std::string calls_;
    int count_ = 0;
};

} // namespace

std::string giveStartingValues(Tokens& tokens, const Outline& outline) {
    Starter starter(tokens, outline);
    for (const Variables& variables : outline.variables) {
        starter.start(variables);
    }
    for (const Function& function : outline.functions) {
        starter.start(function);
    }
    return starter.calls();
}

} // namespace shaders
