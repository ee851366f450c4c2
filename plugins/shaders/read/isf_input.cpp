#include "read/isf_input.hpp"

#include <algorithm>
#include <cmath>

namespace shaders {
namespace {

constexpr std::size_t maxOptions = 256;
constexpr double largestInt = 2147483647;

Input::Type typeOf(const Fields& entry, const std::string& name) {
    using enum Input::Type;
    constexpr std::array<std::pair<std::string_view, Input::Type>, 10> types{{{"event", event},
                                                                              {"bool", boolean},
                                                                              {"long", integer},
                                                                              {"int", integer},
                                                                              {"float", real},
                                                                              {"point2d", point},
                                                                              {"color", color},
                                                                              {"image", image},
                                                                              {"audio", audio},
                                                                              {"audiofft", spectrum}}};
    for (const auto& each : types) {
        if (each.first == lowerCase(entry.text("TYPE"))) {
            return each.second;
        }
    }
    entry.fail("the input " + inQuotes(name) + " has the TYPE " + inQuotes(entry.text("TYPE")) +
               "; it must be event, bool, long, float, point2D, color, image, audio or audioFFT");
}

/// "blurAmount" and "blur_amount" are both "Blur amount".
std::string labelFrom(const std::string& name) {
    const auto isUpper = [](char letter) { return letter >= 'A' && letter <= 'Z'; };
    const auto isLower = [](char letter) { return letter >= 'a' && letter <= 'z'; };
    std::string label;
    for (std::size_t at = 0; at < name.size(); ++at) {
        const bool startsWord = at > 0 && isUpper(name[at]) && isLower(name[at - 1]);
        label += startsWord ? " " : "";
        label += name[at] == '_' ? ' ' : startsWord && isLower(name[at + 1]) ? name[at] + 32 : name[at];
    }
    label = plainLine(label, 100);
    if (isLower(label[0])) {
        label[0] -= 32;
    }
    return label;
}

std::string slugOf(const std::string& label) {
    std::string slug;
    for (const char letter : lowerCase(label)) {
        if ((letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9')) {
            slug += letter;
        } else if (!slug.empty() && slug.back() != '-') {
            slug += '-';
        }
    }
    return slug.substr(0, slug.find_last_not_of('-') + 1);
}

/// One axis of a number or a point. `usual` is how far a range goes that the entry leaves open.
void readRange(const Fields& entry, std::size_t axis, double usual, Input& input) {
    const auto component = [&](std::string_view key) {
        const std::vector<double> all = entry.numbers(key);
        return all.empty() ? std::nullopt : std::optional(all[std::min(axis, all.size() - 1)]);
    };
    const auto initial = component("DEFAULT");
    const auto givenMax = component("MAX");
    const double hint = initial.value_or(0);
    const double lowest = std::min(hint, givenMax.value_or(0));
    double min = component("MIN").value_or(lowest < 0 ? std::min(2 * lowest, -usual) : 0);
    double max = givenMax.value_or(
        std::max(hint, min + usual) > usual ? std::max(2 * std::abs(hint), min + usual) : usual);
    if (min > max) {
        std::swap(min, max);
    }
    // With no default, 0 is often a value that shows nothing.
    const double value = initial.value_or(input.type == Input::Type::integer ? min : (min + max) / 2);
    input.initial.at(axis) = value;
    input.min.at(axis) = std::min(min, value);
    input.max.at(axis) = std::max(max, value);
}

double wholeNumber(double number) { return std::clamp(std::round(number), -largestInt, largestInt); }

void readLong(const Fields& entry, Input& input) {
    std::vector<double> values = entry.numbers("VALUES");
    const Json& labels = entry["LABELS"];
    for (std::size_t index = 0; entry["VALUES"].empty() && labels.is_array() && index < labels.size();
         ++index) {
        values.push_back(static_cast<double>(index));
    }
    if (values.empty()) {
        readRange(entry, 0, 10, input);
        for (Numbers* each : {&input.initial, &input.min, &input.max}) {
            each->front() = wholeNumber(each->front());
        }
        return;
    }
    if (values.size() > maxOptions) {
        entry.fail("the input " + inQuotes(input.name) + " has more than 256 VALUES");
    }
    input.type = Input::Type::menu;
    const auto taken = [&](const std::string& id) {
        return std::any_of(input.options.begin(), input.options.end(),
                           [&](const Option& option) { return option.id == id; });
    };
    for (const double value : values) {
        const std::size_t index = input.options.size();
        const std::string number = std::to_string(static_cast<int>(wholeNumber(value)));
        const bool labelled = labels.is_array() && index < labels.size() && labels[index].is_string();
        const std::string label = labelled ? plainLine(labels[index].get<std::string>(), 100) : "";
        input.options.push_back({unusedId(slugOf(label).empty() ? number : slugOf(label), taken),
                                 label.empty() ? number : label, wholeNumber(value)});
    }
    const std::vector<double> initial = entry.numbers("DEFAULT");
    const bool listed = !initial.empty() && std::count(values.begin(), values.end(), initial[0]) > 0;
    input.initial[0] = wholeNumber(listed ? initial[0] : values[0]);
}

/// Whether some line has the name, and later divides by RENDERSIZE or subtracts it from a pixel's place.
bool usedAsPixels(const std::string& name, const Tokens& code) {
    bool named = false;
    bool pixels = false;
    for (std::size_t at = 0; at < code.size() && !(named && pixels); ++at) {
        named = (named && !code[at].startsLine) || code[at].text == name;
        pixels = (pixels && !code[at].startsLine) || code[at].text == "gl_FragCoord" ||
                 (named && at > 0 && code[at].text == "RENDERSIZE" && code[at - 1].text == "/");
    }
    return named && pixels;
}

void readPoint(const Fields& entry, const Shader& shader, Input& input) {
    readRange(entry, 0, 1, input);
    readRange(entry, 1, 1, input);
    const bool unbounded = entry["MIN"].is_null() && entry["MAX"].is_null();
    const bool withinOne = input.min == Numbers{} && input.max == Numbers{1, 1};
    const bool used = usedAsPixels(input.name, shader.fragment.tokens) ||
                      (shader.vertex && usedAsPixels(input.name, shader.vertex->tokens));
    input.inPixels = unbounded && (entry["DEFAULT"].is_null() || (withinOne && used));
}

void readColor(const Fields& entry, Input& input) {
    const std::vector<double> given = entry.numbers("DEFAULT");
    input.initial = {1, 1, 1, 1};
    for (std::size_t at = 0; at < (given.size() == 1 ? 3 : std::min<std::size_t>(given.size(), 4)); ++at) {
        input.initial.at(at) = given[std::min(at, given.size() - 1)];
    }
}

} // namespace

std::string checkedName(const Fields& where, const std::string& what, const std::string& name) {
    std::string trimmed = plainLine(name, 200);
    if (!isIdentifier(trimmed) || trimmed.starts_with("gl_")) {
        where.fail(name.empty()
                       ? "this entry needs a " + what
                       : "the " + what + " " + inQuotes(name) +
                             " cannot be a variable's: use letters, digits and _, starting with a letter");
    }
    return trimmed;
}

Input readIsfInput(const Fields& entry, const Shader& shader) {
    Input input;
    input.name = checkedName(entry, "NAME", entry.text("NAME"));
    input.type = typeOf(entry, input.name);
    input.label = plainLine(entry.text("LABEL"), 100);
    input.label = input.label.empty() ? labelFrom(input.name) : input.label;
    input.help = plainLine(entry.text("DESCRIPTION"), 500);
    switch (input.type) {
    case Input::Type::boolean: input.initial[0] = entry.flag("DEFAULT") ? 1 : 0; break;
    case Input::Type::integer: readLong(entry, input); break;
    case Input::Type::real: readRange(entry, 0, 1, input); break;
    case Input::Type::point: readPoint(entry, shader, input); break;
    case Input::Type::color: readColor(entry, input); break;
    case Input::Type::audio:
    case Input::Type::spectrum:
        input.samples =
            entry.flag("MAX") ? static_cast<int>(std::clamp(entry.numbers("MAX")[0], 1.0, 2048.0)) : 0;
        break;
    default: break;
    }
    return input;
}

} // namespace shaders
