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

/// A form is a result and its parameters: T is a float or any vector, I and B the same of ints and bools, M
/// any square matrix, f a float, i an int, s a sampler, and a digit that vector.
struct BuiltIns {
    std::string_view names;
    std::string_view forms;
};

constexpr std::array builtIns{
    BuiltIns{"radians degrees sin cos tan asin acos sinh cosh tanh asinh acosh atanh exp log exp2 log2 sqrt "
             "inversesqrt floor ceil trunc round roundEven fract normalize",
             "TT"},
    BuiltIns{"abs sign", "TT II"},
    BuiltIns{"atan", "TT TTT"},
    BuiltIns{"pow reflect", "TTT"},
    BuiltIns{"mod", "TTT TTf"},
    BuiltIns{"min max", "TTT TTf III IIi"},
    BuiltIns{"clamp", "TTTT TTff IIII IIii"},
    BuiltIns{"mix", "TTTT TTTf TTTB"},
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
    case 'I': return width == 1 ? "int" : "ivec" + std::to_string(width);
    case 'B': return width == 1 ? "bool" : "bvec" + std::to_string(width);
    case 'M': return "mat" + std::to_string(std::max(width, 2));
    case 'f': return "float";
    case 'i': return "int";
    case 's': return "sampler2D";
    default: return std::string("vec") + letter;
    }
}

/// The shader's functions that have one built-in's name.
struct Overloads {
    std::size_t start = 0; ///< of the first
    std::set<std::vector<std::string>> signatures;
    std::set<std::size_t> counts; ///< of parameters
    bool replaces = false;        ///< one has the very parameters of the built-in
};

/// Under the new name, each form of the built-in that the shader does not define for itself.
std::string forwarders(const std::string& name, Overloads& own) {
    std::string_view forms = findBuiltIn(name)->forms;
    std::set<std::vector<std::string>> defined = own.signatures;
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
            own.replaces = own.replaces || own.signatures.contains(types);
            if (own.counts.contains(types.size()) && defined.insert(types).second) {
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

void renameHeaderNames(Tokens& tokens, const std::function<bool(std::string_view)>& isDeclared) {
    for (std::size_t at = 0; at + 1 < tokens.size(); ++at) {
        if (tokens[at].isWord() && tokens[at + 1].text != "(" && isDeclared(tokens[at].text)) {
            tokens[at].text = translatedName(tokens[at].text);
        }
    }
}

void renameReservedWords(Tokens& tokens) {
    for (std::size_t at = 0; at + 1 < tokens.size(); ++at) {
        std::string& word = tokens[at].text;
        const std::string& next = tokens[at + 1].text;
        // A variable called `texture` would hide what texture2D has become.
        if (tokens[at].isWord() &&
            (isAmong(word, reservedWords) || (word == "texture" && next != "(") ||
             (isAmong(word, interpolations) && !isAmong(next, "in out varying centroid")))) {
            word = translatedName(word);
        }
    }
}

void renameOwnBuiltIns(Tokens& tokens, const Outline& outline) {
    std::map<std::string, Overloads> overloads;
    for (const Function& function : outline.functions) {
        if (findBuiltIn(function.name) != nullptr) {
            Overloads& own = overloads.try_emplace(function.name, Overloads{function.start}).first->second;
            std::vector<std::string> types;
            types.reserve(function.parameters.size());
            for (const Parameter& parameter : function.parameters) {
                types.push_back(parameter.type + (parameter.array ? "[]" : ""));
            }
            own.counts.insert(std::max<std::size_t>(types.size(), 1));
            own.signatures.insert(std::move(types));
        }
    }
    for (auto& [name, own] : overloads) {
        const std::string code = forwarders(name, own);
        int depth = 0;
        for (std::size_t at = own.start; at + 1 < tokens.size(); ++at) {
            depth += (tokens[at].text == "{") - (tokens[at].text == "}");
            // Only the built-in can make a constant, though newer GLSL lets a local `const` be any value.
            const bool constant = outline.constant[at] && !(depth > 0 && own.replaces);
            if (tokens[at].text == name && tokens[at + 1].text == "(" && tokens[at - 1].text != "." &&
                !constant && own.counts.contains(argumentEnds(tokens, at + 1).size())) {
                tokens[at].text = translatedName(name);
            }
        }
        tokens[own.start].text.insert(0, code);
    }
}

} // namespace shaders
