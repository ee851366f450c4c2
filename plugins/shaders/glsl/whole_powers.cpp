#include "glsl/whole_powers.hpp"

#include <charconv>

namespace shaders {
namespace {

/// From 2 to 64, or else 0.
int wholeExponent(const Token& token) {
    double number = 0;
    std::from_chars(token.text.data(), token.text.data() + token.text.size(), number);
    const bool small = token.kind == Token::Kind::number && number >= 2 && number <= 64;
    return small && number == static_cast<int>(number) ? static_cast<int>(number) : 0;
}

/// The same of the tokens between two places, which may be as `(3.0)` or `vec3(3.0)`.
int wholeExponent(const Tokens& tokens, std::size_t before, std::size_t after) {
    while (before + 2 < after) {
        before += isAmong(tokens[before + 1].text, "float vec2 vec3 vec4") ? 2 : 1;
        if (tokens[before].text != "(" || tokens[--after].text != ")") {
            return 0;
        }
    }
    return before + 2 == after ? wholeExponent(tokens[before + 1]) : 0;
}

std::string powerFunctions(const std::string& type) {
    const std::string parameters = "(" + type + " x, " + type + " n)";
    return type + " igx_even_pow" + parameters + " { return pow(abs(x), n); }\n" + type + " igx_odd_pow" +
           parameters + " { return x * pow(abs(x), n - 1.0); }\n";
}

} // namespace

std::string signWholePowers(Tokens& tokens, const Outline& outline) {
    bool any = false;
    for (std::size_t at = 0; at + 1 < tokens.size() && !outline.globalNames.contains("pow"); ++at) {
        // A constant is worked out by the compiler, on the CPU, where a negative base is no trouble.
        if (tokens[at].text != "pow" || tokens[at + 1].text != "(" || outline.constant[at]) {
            continue;
        }
        const std::vector<std::size_t> ends = argumentEnds(tokens, at + 1);
        if (const int exponent = ends.size() == 2 ? wholeExponent(tokens, ends[0], ends[1]) : 0) {
            tokens[at].text = exponent % 2 == 0 ? "igx_even_pow" : "igx_odd_pow";
            any = true;
        }
    }
    return any ? powerFunctions("float") + powerFunctions("vec2") + powerFunctions("vec3") +
                     powerFunctions("vec4")
               : "";
}

} // namespace shaders
