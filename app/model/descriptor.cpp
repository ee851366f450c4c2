#include "model/descriptor.hpp"

#include "base/failure.hpp"
#include "base/text.hpp"
#include "model/input.hpp"
#include "model/param_values.hpp"

#include <algorithm>
#include <cmath>
#include <set>

namespace glow {
namespace {

constexpr std::size_t maxDeclared = 256;
constexpr std::string_view effectLetters = "abcdefghijklmnopqrstuvwxyz0123456789-";
constexpr std::string_view idLetters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_";

void require(bool rule, const std::string& otherwise) {
    if (!rule) {
        throw Failure::effect(otherwise);
    }
}

bool madeOf(std::string_view text, std::string_view letters) {
    return !text.empty() && text.size() <= 64 && text.find_first_not_of(letters) == std::string_view::npos;
}

void checkWords(std::initializer_list<std::string_view> texts) {
    for (const std::string_view text : texts) {
        require(text.size() <= maxTextBytes, inQuotes(text) + " is longer than 1,024 bytes");
        require(printable(text) == text, inQuotes(text) + " has a control character, or is not UTF-8");
    }
}

template <class Item>
void checkUnique(const std::vector<Item>& items, std::string Item::*id, const std::string& what) {
    require(items.size() <= maxDeclared, "it has more than 256 " + what + "s");
    std::set<std::string> seen;
    for (const Item& item : items) {
        require(!(item.*id).empty(), "a " + what + " has no id");
        require(seen.insert(item.*id).second,
                "the " + what + " " + inQuotes(item.*id) + " is declared twice");
    }
}

void checkId(const std::string& id) {
    require(madeOf(id, idLetters),
            "the id " + inQuotes(id) + " must be up to 64 letters, digits, '_' and '-'");
}

void checkCondition(const Descriptor& effect, const Condition& condition) {
    const Param* other = effect.findParam(condition.param);
    const std::string rule = "its active_when must name a bool, choice or file parameter, and values of that";
    require(other != nullptr && !condition.values.empty(), rule);
    for (const std::string& value : condition.values) {
        require(other->type == ParamType::boolean ? value == "true" || value == "false"
                : other->type == ParamType::file  ? value.empty()
                                                 : std::ranges::count(other->choices, value, &Choice::id) > 0,
                rule);
    }
}

void checkParam(const Param& param) {
    checkId(param.id);
    checkWords({param.label, param.help, param.group, param.unit});
    if (param.hasRange()) {
        require(std::isfinite(param.max - param.min) && param.min <= param.max,
                "its min and max must be finite, with min no more than max");
        require(!param.logarithmic || param.min > 0, "it is logarithmic, so its min must be over 0");
    }
    if (param.type == ParamType::integer) {
        require(param.min == std::floor(param.min) && param.max == std::floor(param.max) &&
                    std::max(-param.min, param.max) <= 0x1p53,
                "its min and max must be whole numbers, up to 2^53");
    }
    require(param.type != ParamType::choice || !param.choices.empty(), "it has no choices");
    checkUnique(param.choices, &Choice::id, "choice");
    for (const Choice& choice : param.choices) {
        checkId(choice.id);
        checkWords({choice.label});
    }
    require(param.type != ParamType::file || !param.fileTypes.empty(), "it has no file types");
    for (const auto* types : {&param.fileTypes, &param.companionTypes}) {
        for (const std::string& type : *types) {
            require(madeOf(type, effectLetters), inQuotes(type) + " is not a file extension such as \"png\"");
        }
    }
    require(param.optionsFolder.empty() || (param.optionsFolder.starts_with("/usr/") &&
                                            param.optionsFolder.find("/.") == std::string::npos),
            "its options_folder must be under /usr");
    checkValue(param, param.initial);
}

} // namespace

bool Controls::hasKey(std::string_view code) const {
    return std::any_of(keys.begin(), keys.end(), [&](const Key& key) { return key.code == code; });
}

bool Descriptor::canOpen(const std::string& file, bool folder) const {
    const Param* opened = findParam(opens);
    return opened != nullptr && opened->slides == folder &&
           (folder || std::ranges::count(opened->fileTypes, fileType(file)) > 0);
}

const Param* Descriptor::findParam(std::string_view paramId) const {
    const auto found =
        std::find_if(params.begin(), params.end(), [&](const Param& each) { return each.id == paramId; });
    return found == params.end() ? nullptr : &*found;
}

const Param& Descriptor::param(std::string_view paramId) const {
    if (const Param* found = findParam(paramId)) {
        return *found;
    }
    require(flaw.empty(), id + " is unavailable: " + flaw);
    std::vector<std::string> ids(params.size());
    std::transform(params.begin(), params.end(), ids.begin(), [](const Param& each) { return each.id; });
    throw Failure::invalid(id + ": " + unknownName("parameter", paramId, ids));
}

const Param* Descriptor::slidesParam() const {
    const auto found = std::ranges::find(params, true, &Param::slides);
    return found == params.end() ? nullptr : &*found;
}

bool Descriptor::hasTag(std::string_view tag) const { return std::ranges::count(tags, tag) > 0; }

const Preset* Descriptor::cover() const {
    const auto found = std::ranges::find(presets, true, &Preset::cover);
    return found == presets.end() ? nullptr : &*found;
}

bool Descriptor::standsAlone() const {
    return role == EffectRole::generator && !hasTag("overlay") && !hasTag("media");
}

Values Descriptor::defaults() const {
    Values values;
    for (const Param& each : params) {
        if (each.type != ParamType::trigger) {
            values[each.id] = each.initial;
        }
    }
    return values;
}

bool isEffectId(std::string_view id) { return madeOf(id, effectLetters) && id.front() != '-'; }

void checkDescriptor(const Descriptor& effect) {
    require(isEffectId(effect.id),
            "the effect id " + inQuotes(effect.id) + " must be up to 64 lower-case letters, digits and '-'");
    checkWords({effect.name, effect.description, effect.author, effect.license});
    require(effect.stepRate >= 0 && effect.stepRate <= maxStepRate, "its step rate must be from 0 to 10,000");
    require(effect.tags.size() <= 16, "it has more than 16 tags");
    for (const std::string& tag : effect.tags) {
        require(isEffectId(tag), "the tag " + inQuotes(tag) + " must be lower-case letters, digits and '-'");
    }
    checkUnique(effect.params, &Param::id, "parameter");
    for (const Param& param : effect.params) {
        try {
            checkParam(param);
            if (param.activeWhen) {
                checkCondition(effect, *param.activeWhen);
            }
        } catch (const Failure& failure) {
            throw Failure::effect("parameter " + inQuotes(param.id) + ": " + failure.what());
        }
    }
    checkUnique(effect.controls.keys, &Key::code, "key");
    for (const Key& key : effect.controls.keys) {
        require(isEffectKey(key.code), "the key " + inQuotes(key.code) +
                                           " is the host's own, or is not a W3C code such as \"KeyA\"");
        checkWords({key.label});
    }
    checkUnique(effect.readouts, &Readout::id, "readout");
    for (const Readout& readout : effect.readouts) {
        checkId(readout.id);
        checkWords({readout.label, readout.unit});
    }
    checkUnique(effect.presets, &Preset::name, "preset");
    for (const Preset& preset : effect.presets) {
        checkWords({preset.name});
    }
    const Param* opened = effect.findParam(effect.opens);
    require(effect.opens.empty() || (opened != nullptr && opened->type == ParamType::file),
            "`opens` names " + inQuotes(effect.opens) + ", which is not a file parameter");
}

} // namespace glow
