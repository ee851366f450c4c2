#include "model/descriptor_json.hpp"

#include "base/failure.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "model/param_values.hpp"

#include <array>

namespace glow {
namespace {

// Each in the order of its enum, and null where the enum has no value.
constexpr std::array<const char*, 10> typeNames{nullptr, "bool", "int",   "float", "choice",
                                                "color", "text", "point", "file",  "trigger"};
constexpr std::array<const char*, 4> kindNames{nullptr, "pixels", "cells", "gl"};
constexpr std::array<const char*, 6> padNames{"button", "left", "right", "up", "down", "none"};

std::string textAt(const Json& object, const char* key) { return object.value(key, std::string()); }

template <class Enum, std::size_t count>
Enum enumAt(const Json& object, const char* key, const std::array<const char*, count>& names) {
    const std::string name = textAt(object, key);
    for (std::size_t index = 0; index < count; ++index) {
        if (names[index] != nullptr && name == names[index]) {
            return static_cast<Enum>(index);
        }
    }
    throw Failure::effect("unknown " + std::string(key) + " " + inQuotes(name));
}

Json paramToJson(const Param& param) {
    Json json{{"id", param.id},       {"type", nameOf(param.type)}, {"default", valueToJson(param.initial)},
              {"label", param.label}, {"help", param.help},         {"group", param.group},
              {"unit", param.unit}};
    if (param.hasRange()) {
        json["min"] = numberToJson(param.min);
        json["max"] = numberToJson(param.max);
        json["logarithmic"] = param.logarithmic;
    }
    for (const Choice& choice : param.choices) {
        json["choices"].push_back(choice.id);
        json["choice_labels"].push_back(choice.label);
    }
    if (param.yUp) {
        json["y_up"] = true;
    }
    if (const auto& when = param.activeWhen) {
        json["active_when"] = {{"param", when->param}, {"values", when->values}, {"negated", when->negated}};
    }
    if (param.slides) {
        json["slides"] = true;
    }
    if (!param.optionsFolder.empty()) {
        json["options_folder"] = param.optionsFolder;
    }
    if (param.type == ParamType::file || !param.optionsFolder.empty()) {
        json["file_types"] = param.fileTypes;
        json["companion_types"] = param.companionTypes;
    }
    return json;
}

Param paramFromJson(const Json& json) {
    Param param{textAt(json, "id"),    enumAt<ParamType>(json, "type", typeNames),
                textAt(json, "label"), textAt(json, "help"),
                textAt(json, "group"), textAt(json, "unit")};
    param.min = json.value("min", 0.0);
    param.max = json.value("max", 0.0);
    param.logarithmic = json.value("logarithmic", false);
    const auto texts = [&](const char* key) { return json.value(key, std::vector<std::string>()); };
    const auto labels = texts("choice_labels");
    for (const std::string& id : texts("choices")) {
        param.choices.push_back(
            {id, param.choices.size() < labels.size() ? labels[param.choices.size()] : id});
    }
    param.yUp = json.value("y_up", false);
    param.slides = json.value("slides", false);
    param.optionsFolder = textAt(json, "options_folder");
    if (const auto when = json.find("active_when"); when != json.end()) {
        param.activeWhen = Condition{
            .param = when->at("param"), .values = when->at("values"), .negated = when->at("negated")};
    }
    param.fileTypes = texts("file_types");
    param.companionTypes = texts("companion_types");
    param.initial = valueFromJson(param, json.at("default"), {});
    return param;
}

Descriptor readDescriptor(const Json& json) {
    Descriptor effect{textAt(json, "id"),          textAt(json, "name"),
                      textAt(json, "description"), textAt(json, "author"),
                      textAt(json, "license"),     enumAt<FrameKind>(json, "kind", kindNames),
                      json.value("step_rate", 0.0)};
    for (const Json& param : json.at("params")) {
        effect.params.push_back(paramFromJson(param));
    }
    const Json& controls = json.at("controls");
    for (const Json& key : controls.at("keys")) {
        effect.controls.keys.push_back(
            {textAt(key, "code"), textAt(key, "label"), enumAt<Pad>(key, "pad", padNames)});
    }
    effect.controls.pointer = controls.value("pointer", false);
    effect.controls.wheel = controls.value("wheel", false);
    effect.controls.tilt = controls.value("tilt", false);
    effect.controls.stick = controls.value("stick", false);
    effect.controls.find = controls.value("find", false);
    effect.controls.away = controls.value("away", false);
    for (const Json& readout : json.at("readouts")) {
        effect.readouts.push_back({textAt(readout, "id"), textAt(readout, "label"), textAt(readout, "unit")});
    }
    for (const Json& preset : json.at("presets")) {
        effect.presets.push_back({textAt(preset, "name"), valuesFromJson(effect, preset.at("params"), {}),
                                  preset.value("cover", false),
                                  followsFromJson(effect, preset.value("follows", Json::object()))});
    }
    effect.opens = textAt(json, "opens");
    effect.role = enumAt<EffectRole>(json, "role", effectRoleNames);
    effect.tags = json.at("tags");
    return effect;
}

} // namespace

const char* nameOf(ParamType type) { return typeNames.at(static_cast<std::size_t>(type)); }

const char* nameOf(FrameKind kind) { return kindNames.at(static_cast<std::size_t>(kind)); }

const char* nameOf(EffectRole role) { return effectRoleNames.at(static_cast<std::size_t>(role)); }

Json controlsToJson(const Controls& controls) {
    Json keys = Json::array();
    for (const Key& key : controls.keys) {
        keys.push_back({{"code", key.code},
                        {"label", key.label},
                        {"pad", padNames.at(static_cast<std::size_t>(key.pad))}});
    }
    return {{"keys", keys},          {"pointer", controls.pointer}, {"wheel", controls.wheel},
            {"tilt", controls.tilt}, {"stick", controls.stick},     {"find", controls.find},
            {"away", controls.away}};
}

Json descriptorToJson(const Descriptor& effect) {
    Json params = Json::array();
    for (const Param& param : effect.params) {
        params.push_back(paramToJson(param));
    }
    Json readouts = Json::array();
    for (const Readout& readout : effect.readouts) {
        readouts.push_back({{"id", readout.id}, {"label", readout.label}, {"unit", readout.unit}});
    }
    Json presets = Json::array();
    for (const Preset& preset : effect.presets) {
        presets.push_back({{"name", preset.name},
                           {"params", valuesToJson(preset.values)},
                           {"cover", preset.cover},
                           {"follows", followsToJson(preset.follows)}});
    }

    return {{"id", effect.id},
            {"name", effect.name},
            {"description", effect.description},
            {"author", effect.author},
            {"license", effect.license},
            {"kind", nameOf(effect.kind)},
            {"step_rate", numberToJson(effect.stepRate)},
            {"params", params},
            {"controls", controlsToJson(effect.controls)},
            {"readouts", readouts},
            {"presets", presets},
            {"opens", effect.opens},
            {"role", nameOf(effect.role)},
            {"tags", effect.tags}};
}

Descriptor descriptorFromJson(const Json& json) {
    try {
        Descriptor effect = readDescriptor(json);
        checkDescriptor(effect);
        return effect;
    } catch (const Json::exception& error) {
        throw Failure::effect("its declaration is malformed: " + clipped(error.what(), 200));
    }
}

} // namespace glow
