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
    Starter(Tokens& tokens, const Outline& outline) : tokens_(tokens), outline_(outline) {}

    void start(const Variables& variables) {
        const auto zero = outline_.zeros.find(variables.type);
        if (!variables.storage.empty() || zero == outline_.zeros.end()) {
            return;
        }
        const bool global = variables.scope == Variables::Scope::global && !crossesDirective(variables);
        std::string loops;
        for (const Declarator& each : variables.declarators) {
            if (!each.equals && !each.array) {
                tokens_[each.end].text.insert(0, " = " + zero->second);
            } else if (!each.equals) {
                loops += zeroingLoop(tokens_[each.name].text, zero->second);
            } else if (global && !each.array && !isLiteral(each)) {
                moveInitialiser(variables.type, each);
            }
        }
        if (loops.empty() || crossesDirective(variables)) {
            return;
        }
        std::string& end = tokens_[variables.declarators.back().end].text;
        if (global) {
            const std::string name = newFunction();
            end += " void " + name + "() {" + loops + " }" + announce(name);
        } else if (variables.scope == Variables::Scope::local) {
            end += loops;
        }
    }

    void start(const Function& function) {
        for (const Parameter& parameter : function.parameters) {
            const auto zero = outline_.zeros.find(parameter.type);
            if (function.body && parameter.output && !parameter.array && zero != outline_.zeros.end()) {
                tokens_[*function.body].text += " " + parameter.name + " = " + zero->second + ";";
            }
        }
    }

    const std::string& calls() const { return calls_; }

private:
    bool crossesDirective(const Variables& variables) const {
        return std::any_of(&tokens_[variables.start], &tokens_[variables.declarators.back().end],
                           [](const Token& token) { return token.startsDirective(); });
    }

    bool isLiteral(const Declarator& declarator) const {
        return std::none_of(&tokens_[*declarator.equals], &tokens_[declarator.end], [&](const Token& token) {
            return token.isWord() && !outline_.zeros.contains(token.text);
        });
    }

    /// `T a = x, b;` becomes `T a; void f() { a = x; } T b;`, and every part stays on its line.
    void moveInitialiser(const std::string& type, const Declarator& declarator) {
        const std::string name = newFunction();
        tokens_[*declarator.equals].text = "; void " + name + "() { " + tokens_[declarator.name].text + " =";
        std::string& end = tokens_[declarator.end].text;
        end = "; }" + announce(name) + (end == "," ? type + " " : "");
    }

    std::string newFunction() {
        std::string name = "igx_start" + std::to_string(++count_);
        calls_ += "#ifdef " + name + "_exists\n" + name + "();\n#endif\n";
        return name;
    }

    /// The function may lie in a branch of an #if that is not taken.
    static std::string announce(const std::string& function) { return "\n#define " + function + "_exists\n"; }

    Tokens& tokens_;
    const Outline& outline_;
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
