#include "glsl/whole_powers.hpp"

#include <charconv>

namespace shaders {
namespace {

constexpr std::size_t maxBaseTokens = 100;

/// From 2 to 64, or else 0.
int wholeExponent(const Token& token) {
    double number = 0;
    std::from_chars(token.text.data(), token.text.data() + token.text.size(), number);
    const bool small = token.kind == Token::Kind::number && number >= 2 && number <= 64;
    return small && number == static_cast<int>(number) ? static_cast<int>(number) : 0;
}

/// `open` is the bracket after "pow".
void signPower(Tokens& tokens, std::size_t open, const Outline& outline) {
    std::string base;
    bool repeatable = true;
    std::size_t comma = open + 1;
    for (int depth = 0; comma + 2 < tokens.size() && (depth > 0 || tokens[comma].text != ","); ++comma) {
        const std::string& text = tokens[comma].text;
        const std::string& next = tokens[comma + 1].text;
        depth += isAmong(text, "( [") - isAmong(text, ") ]");
        if (depth < 0 || comma - open > maxBaseTokens || tokens[comma].directive != tokens[open].directive) {
            return;
        }
        base.append(tokens[comma].spaced ? " " : "").append(text);
        repeatable = repeatable && text != "pow" && text != "=" && !(isAmong(text, "+ -") && next == text) &&
                     !(next == "(" && outline.globalNames.contains(text));
    }
    const int exponent =
        comma + 2 < tokens.size() && tokens[comma + 2].text == ")" ? wholeExponent(tokens[comma + 1]) : 0;
    if (exponent > 0 && exponent % 2 == 0) {
        tokens[open].text = "(abs(";
        tokens[comma].text = "),";
    } else if (exponent > 0 && repeatable) {
        // x times an even power of it. This uses no function of our own, since it may be making a constant.
        tokens[open - 1].text = "((" + base + ") * pow";
        tokens[open].text = "(abs(";
        tokens[comma].text = "),";
        tokens[comma + 1].text = std::to_string(exponent - 1) + ".0";
        tokens[comma + 2].text = "))";
    }
}

} // namespace

void signWholePowers(Tokens& tokens, const Outline& outline) {
    if (outline.globalNames.contains("pow") || outline.globalNames.contains("abs")) {
        return;
    }
    for (std::size_t at = 1; at < tokens.size(); ++at) {
        if (tokens[at].text == "(" && tokens[at - 1].text == "pow") {
            signPower(tokens, at, outline);
        }
    }
}

} // namespace shaders
