#include "glsl/name_clashes.hpp"

#include "glsl/listing.hpp"

#include <algorithm>
#include <array>

namespace shaders {
namespace {

constexpr std::string_view reservedWords =
    "active asm buffer cast class coherent common enum extern external filter fixed half inline input "
    "interface long namespace noinline noise1 noise2 noise3 noise4 output packed partition patch precise "
    "public "
    "readonly resource restrict sample shared short sizeof static subroutine superp template this typedef "
    "union unsigned using volatile writeonly";
constexpr std::string_view interpolations = "flat smooth centroid noperspective";

/// A form is a result and its parameters: T is a float or any vector, M any square matrix, f a float, i an
/// int, s a sampler, and a digit that vector.
struct BuiltIns {
    std::string_view names;
    std::string_view forms;
};

constexpr std::array builtIns{
    BuiltIns{"radians degrees sin cos tan asin acos sinh cosh tanh asinh acosh atanh exp log exp2 log2 sqrt "
             "inversesqrt floor ceil trunc round roundEven fract normalize",
             "TT"},
    BuiltIns{"abs sign", "TT ii"},
    BuiltIns{"atan", "TT TTT"},
    BuiltIns{"pow reflect", "TTT"},
    BuiltIns{"mod", "TTT TTf"},
    BuiltIns{"min max", "TTT TTf iii"},
    BuiltIns{"clamp", "TTTT TTff iiii"},
    BuiltIns{"mix", "TTTT TTTf"},
    BuiltIns{"step", "TTT TfT"},
    BuiltIns{"smoothstep", "TTTT TffT"},
    BuiltIns{"length", "fT"},
    BuiltIns{"distance dot", "fTT"},
    BuiltIns{"cross", "333"},
    BuiltIns{"refract", "TTTf"},
    BuiltIns{"faceforward", "TTTT"},
    BuiltIns{"inverse transpose", "MM"},
    BuiltIns{"determinant", "fM"},
    BuiltIns{"texture", "4s2"},
    BuiltIns{"textureLod", "4s2f"},
    BuiltIns{"modf isnan isinf outerProduct fma frexp ldexp bitCount findLSB findMSB texelFetch textureSize "
             "textureGrad textureOffset equal any all not",
             ""}};

const BuiltIns* findBuiltIn(std::string_view name) {
    const auto* found = std::find_if(builtIns.begin(), builtIns.end(),
                                     [&](const BuiltIns& each) { return isAmong(name, each.names); });
    return found == builtIns.end() ? nullptr : found;
}

std::string typeFor(char letter, int width) {
    switch (letter) {
    case 'T': return width == 1 ? "float" : "vec" + std::to_string(width);
    case 'M': return "mat" + std::to_string(std::max(width, 2));
    case 'f': return "float";
    case 'i': return "int";
    case 's': return "sampler2D";
    default: return std::string("vec") + letter;
    }
}

/// Under the new name, each form of the built-in that the shader does not define for itself.
std::string forwarders(const std::string& name, std::string_view forms, const Outline& outline) {
    std::set<std::vector<std::string>> defined;
    for (const Function& function : outline.functions) {
        if (function.name == name) {
            std::vector<std::string> types(function.parameters.size());
            std::transform(function.parameters.begin(), function.parameters.end(), types.begin(),
                           [](const Parameter& parameter) { return parameter.type; });
            defined.insert(types);
        }
    }
    std::string code;
    while (!forms.empty()) {
        const std::string_view form = forms.substr(0, forms.find(' '));
        forms.remove_prefix(std::min(form.size() + 1, forms.size()));
        for (int width = 1; width <= 4; ++width) {
            std::vector<std::string> types;
            std::string parameters;
            std::string arguments;
            for (const char letter : form.substr(1)) {
                const std::string argument = "igx_" + std::to_string(types.size());
                const char* comma = types.empty() ? "" : ", ";
                types.push_back(typeFor(letter, width));
                parameters.append(comma).append(types.back()).append(" ").append(argument);
                arguments.append(comma).append(argument);
            }
            if (defined.insert(types).second) {
                code.append(typeFor(form[0], width))
                    .append(" igx_")
                    .append(name)
                    .append("(")
                    .append(parameters);
                code.append(") { return ").append(name).append("(").append(arguments).append("); } ");
            }
        }
    }
    return code;
}

} // namespace

std::string translatedName(const std::string& name) {
    const bool clashes =
        isAmong(name, reservedWords) || isAmong(name, interpolations) || findBuiltIn(name) != nullptr;
    return clashes ? std::string(ownPrefix) + name : name;
}

void renameReservedWords(Tokens& tokens, const std::function<bool(std::string_view)>& isDeclared) {
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        std::string& word = tokens[at].text;
        if (!tokens[at].isWord()) {
            continue;
        }
        const std::string_view next = at + 1 < tokens.size() ? std::string_view(tokens[at + 1].text) : "";
        if (isAmong(word, reservedWords) ||
            (isAmong(word, interpolations) && !isAmong(next, "in out varying centroid")) ||
            (next != "(" && isDeclared(word))) {
            word = translatedName(word);
        }
    }
}

void renameOwnBuiltIns(Tokens& tokens, const Outline& outline) {
    // A macro does the renaming, so that it happens only if the preprocessor keeps the definition.
    std::map<std::string, std::string> preambles;
    for (const Function& function : outline.functions) {
        const std::string& name = function.name;
        const BuiltIns* builtIn = findBuiltIn(name);
        if (builtIn == nullptr) {
            continue;
        }
        std::string& preamble = preambles[name];
        if (preamble.empty()) {
            preamble.append("\n#ifndef ").append(name).append("\n");
            preamble.append(forwarders(name, builtIn->forms, outline));
            preamble.append("\n#define ").append(name).append(" igx_").append(name).append("\n#endif\n");
        }
        tokens[function.start].text.insert(0, preamble);
    }
}

} // namespace shaders
