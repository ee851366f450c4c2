#include "api/controller_actions.hpp"

#include "base/json_fields.hpp"
#include "base/text.hpp"

#include <QColor>
#include <cmath>

namespace glow {
namespace {

void setSoon(const Output& output, EffectSlot& slot, const Values& values) {
    slot.setSoon(values);
    if (output.resting() || output.leader() != nullptr) {
        slot.sendComingValues();
    }
}

std::optional<Value> turnedNumber(const Param& param, double now, Knob& knob, double value) {
    const auto scaled = [&](double number) { return param.logarithmic ? std::log(number) : number; };
    const auto positionOf = [&](double number) {
        return (scaled(number) - scaled(param.min)) / (scaled(param.max) - scaled(param.min));
    };
    const bool whole = param.type == ParamType::integer;
    const double step = whole ? positionOf(now + 1) - positionOf(now) : 0;
    const auto position = param.max > param.min
                              ? knob.turn(value, positionOf(now), param.logarithmic ? 2 * step : step)
                              : std::nullopt;
    if (!position) {
        return std::nullopt;
    }
    const double along = std::lerp(scaled(param.min), scaled(param.max), *position);
    const double number = param.logarithmic ? std::exp(along) : along;
    return std::clamp(whole ? std::round(number) : number, param.min, param.max);
}

/// A knob goes through the choices, and a pad takes the next.
std::optional<Value> turnedChoice(const Param& param, const std::string& now, Knob& knob, double value,
                                  bool isPad) {
    const auto index =
        static_cast<std::size_t>(std::ranges::find(param.choices, now, &Choice::id) - param.choices.begin());
    if (isPad) {
        return knob.press(value) ? std::optional<Value>(param.choices[(index + 1) % param.choices.size()].id)
                                 : std::nullopt;
    }
    const Param indices{.type = ParamType::integer, .max = static_cast<double>(param.choices.size() - 1)};
    const auto chosen = turnedNumber(indices, static_cast<double>(index), knob, value);
    return chosen ? std::optional<Value>(
                        param.choices.at(static_cast<std::size_t>(std::get<double>(*chosen))).id)
                  : std::nullopt;
}

std::optional<Value> turnedHue(Color now, Knob& knob, double value) {
    const QColor color = QColor::fromRgba(now.argb);
    const auto hue = knob.turn(value, std::max(color.hsvHueF(), 0.0F), 0.03);
    return hue ? std::optional<Value>(Color{QColor::fromHsvF(std::min(static_cast<float>(*hue), 0.995F),
                                                             std::max(color.hsvSaturationF(), 0.3F),
                                                             std::max(color.valueF(), 0.15F), color.alphaF())
                                                .rgba()})
               : std::nullopt;
}

std::optional<Value> turnedValue(const Param& param, const EffectSlot& slot, Knob& knob, double value) {
    if (param.type == ParamType::trigger) {
        return knob.press(value) ? std::optional<Value>(true) : std::nullopt;
    }
    const Value now = slot.comingValue(param.id);
    switch (param.type) {
    case ParamType::boolean:
        return knob.press(value) ? std::optional<Value>(!std::get<bool>(now)) : std::nullopt;
    case ParamType::integer:
    case ParamType::real: return turnedNumber(param, std::get<double>(now), knob, value);
    case ParamType::choice:
        return turnedChoice(param, std::get<std::string>(now), knob, value, knob.kind == Knob::Kind::pad);
    case ParamType::color: return turnedHue(std::get<Color>(now), knob, value);
    default: return std::nullopt;
    }
}

void applyToParam(Output& output, const ControlTarget& target, Knob& knob, double value) {
    std::optional<std::optional<Value>> turned; // once, however many layers have the effect
    for (const LayerPtr& layer : output.scene.layers()) {
        for (const SlotPtr& slot : layer->allSlots()) {
            const std::string id =
                slot.get() == &layer->source() ? layer->id() : layer->id() + "/" + slot->id;
            const EffectPtr effect = slot->effect();
            const Param* param = effect && effect->descriptor.id == target.effect
                                     ? effect->descriptor.findParam(target.name)
                                     : nullptr;
            if (param == nullptr || (!target.layer.empty() && target.layer != id)) {
                continue;
            }
            turned = turned ? turned : std::optional(turnedValue(*param, *slot, knob, value));
            if (*turned) {
                setSoon(output, *slot, {{param->id, **turned}});
            }
        }
    }
}

} // namespace

void ControllerActions::apply(const ControlTarget& target, Knob& knob, double value) {
    static const std::map<std::string, const char*> methods{
        {"effect", "effect.select"},   {"preset", "presets.load"}, {"scene", "scenes.load"},
        {"playlist", "playlist.play"}, {"next", "effect.next"},    {"previous", "effect.previous"},
        {"surprise", "show.surprise"}};
    ServedOutput* served = target.output.empty() ? &outputs_.first() : outputs_.find(target.output);
    if (served == nullptr) {
        return;
    }
    if (target.action == "param") {
        applyToParam(served->output, target, knob, value);
    } else if (target.action == "opacity") {
        applyToOpacity(*served, target.layer, knob, value);
    } else if (target.action == "brightness") {
        if (const auto brightness = knob.turn(value, served->output.mixer.brightness(), 0)) {
            served->playback.display.setBrightness(*brightness);
        }
    } else if (!knob.press(value)) {
        return;
    } else if (!methods.contains(target.action)) {
        call("tempo", "tempo." + target.action, {});
    } else {
        const Json fields = target.action == "effect"
                                ? Json{{"id", target.effect}, {"alone", true}, {"cover", true}}
                                : Json{{"name", target.name}, {"effect", target.effect}};
        Json params = withoutBlanks(fields);
        params["output"] = served->name;
        call("look " + served->name, methods.at(target.action), params);
    }
}

void ControllerActions::applyToOpacity(const ServedOutput& served, const std::string& id, Knob& knob,
                                       double value) {
    const Layers& layers = served.output.scene.layers();
    const auto layer = std::ranges::find(layers, id, &Layer::id);
    const std::string kind = "opacity " + served.name + "/" + id;
    if (layer == layers.end()) {
        return;
    }
    // While a change is on its way, the layer is behind the knob, and not moved by someone else.
    const double step = underWay_.contains(kind) ? 2 : 0;
    const bool relative = knob.kind == Knob::Kind::encoder || knob.kind == Knob::Kind::centredEncoder;
    if (const auto opacity = knob.turn(value, (*layer)->style().opacity, relative ? 0 : step)) {
        call(kind, "layers.update", {{"id", id}, {"opacity", *opacity}, {"output", served.name}});
    }
}

void ControllerActions::setParam(const std::string& id, Json value) {
    Output& output = outputs_.first().output;
    const Param& param = showingIn(output.mainSlot())->descriptor.param(id);
    if (param.type == ParamType::file) {
        call("file " + id, "params.set", {{"values", {{id, value}}}});
        return;
    }
    if (param.type == ParamType::trigger && (value == 0 || value == false)) {
        return; // a button's release
    }
    const double number = value.is_number() ? value.get<double>() : 0;
    if (param.type == ParamType::trigger) {
        value = true;
    } else if (value.is_number() && param.type == ParamType::boolean) {
        value = number >= 0.5;
    } else if (value.is_number() && param.type == ParamType::choice) {
        value = param.choices
                    .at(static_cast<std::size_t>(
                        std::clamp(number, 0.0, static_cast<double>(param.choices.size() - 1))))
                    .id;
    } else if (value.is_number() && param.hasRange()) {
        value =
            std::clamp(param.type == ParamType::integer ? std::round(number) : number, param.min, param.max);
    }
    setSoon(output, output.mainSlot(), {{id, valueFromJson(param, value, {})}});
}

void ControllerActions::call(const std::string& kind, const std::string& method, Json params) {
    if (params.is_object() && params.value("output", Json()) == Json("")) {
        params.erase("output");
    }
    if (!underWay_.try_emplace(kind).second) {
        underWay_[kind] = {method, std::move(params)};
        return;
    }
    table_.dispatch(session_, method, params,
                    [this, alive = std::weak_ptr(alive_), kind](const Json&, const Outcome& outcome) {
                        if (alive.expired()) {
                            return;
                        }
                        if (outcome && outcome->kind != Failure::Kind::overtaken) {
                            log(outcome->what());
                        }
                        if (const std::optional<Waiting> next = underWay_.extract(kind).mapped()) {
                            call(kind, next->method, next->params);
                        }
                    });
}

void ControllerActions::log(const std::string& problem) {
    const Clock::Time now = outputs_.first().output.clock().now();
    if (now - loggedAt_ >= std::chrono::seconds(1)) {
        loggedAt_ = now;
        logLine("a controller's message was not used: " + problem);
    }
}

} // namespace glow
