#include "transports/mqtt/home_assistant.hpp"

#include "base/json.hpp"
#include "base/text.hpp"
#include "store/setting_values.hpp"
#include "transports/mqtt/screen_address.hpp"
#include "transports/mqtt/topics.hpp"

#include <algorithm>
#include <cmath>

namespace glow {
namespace {

/// Between a preset's effect and its name.
constexpr std::string_view presetDivider = " / ";

std::pair<const char*, Json> callToSet(const std::string& control, const std::string& payload) {
    const std::string word(trimmed(payload));
    if (control == "power") {
        return {"display.set", {{"power", indexIn(lowerCase(word), {"off", "on"}) == 1}}};
    }
    if (control == "brightness") {
        return {"display.set", {{"brightness", wholeIn(word, 0, 100) / 100.0}}};
    }
    if (control == "effect") {
        return {"effect.select", {{"id", word}}};
    }
    if (control == "scene") {
        return {"scenes.load", {{"name", payload}}};
    }
    const std::size_t divider = payload.find(presetDivider);
    return {"presets.load", divider == std::string::npos
                                ? Json{{"name", payload}}
                                : Json{{"effect", payload.substr(0, divider)},
                                       {"name", payload.substr(divider + presetDivider.size())}}};
}

bool isOffered(const AppContext& app, const Effect& effect) {
    return app.catalog.unavailableReason(effect).empty() &&
           (!effect.descriptor.isOnlyForScenes() || &effect == app.mainSlot().effect().get());
}

Json presetOptions(const AppContext& app) {
    std::map<std::string, std::vector<std::string>> saved;
    for (const SavedPreset& each : app.presets.list()) {
        saved[each.effect].push_back(each.name);
    }
    Json options = Json::array();
    for (const EffectPtr& effect : app.catalog.effects()) {
        if (!isOffered(app, *effect)) {
            continue;
        }
        const Descriptor& declared = effect->descriptor;
        std::vector<std::string>& names = saved[declared.id];
        for (const Preset& each : declared.presets) {
            if (app.presets.find(declared.id, each.name) == nullptr) {
                names.push_back(each.name);
            }
        }
        for (const std::string& name : names) {
            options.push_back(declared.id + std::string(presetDivider) + name);
        }
    }
    return options;
}

} // namespace

std::string requestToSet(const std::string& control, const std::string& payload) {
    indexOfName("control", control, {"power", "brightness", "effect", "preset", "scene"});
    try {
        const auto [method, params] = callToSet(control, payload);
        return dumpJson({{"jsonrpc", "2.0"}, {"method", method}, {"params", params}});
    } catch (const Failure& failure) {
        throw Failure::invalid(control + " " + failure.what());
    }
}

Retained controlValues(const AppContext& app) {
    const Output& output = app.output;
    const std::string preset = app.resolver.presetInUse.name(app.resolver, app.mainSlot());
    constexpr const char* nothing = "None"; // which Home Assistant shows as unknown
    return {{"power", output.powered() ? "ON" : "OFF"},
            {"brightness", std::to_string(std::lround(output.mixer.brightness() * 100))},
            {"effect", output.mainSlot().effect() ? output.mainSlot().effect()->descriptor.id : nothing},
            {"scene", output.scene.name().empty() ? nothing : output.scene.name()},
            {"preset", preset.empty() ? nothing
                                      : output.mainSlot().effect()->descriptor.id +
                                            std::string(presetDivider) + preset}};
}

Retained discoveryMessages(const AppContext& app, const MqttSettings& settings) {
    const auto topic = [&](const std::string& leaf) {
        return screenTopic(settings.prefix, settings.name, leaf);
    };
    const ScreenAddress address = ScreenAddress::of(settings);
    const std::string device = address.device();
    Retained messages;
    const auto announce = [&](const std::string& control, Json entity) {
        entity.update({{"unique_id", device + "_" + control},
                       {"state_topic", topic(control)},
                       {"command_topic", topic(control + "/set")},
                       {"availability_topic", topic("health")},
                       {"availability_template", "{{ value_json.status }}"},
                       {"device",
                        {{"identifiers", Json::array({device})},
                         {"name", settings.name},
                         {"model", "idleglow"},
                         {"sw_version", IDLEGLOW_VERSION}}},
                       {"origin", {{"name", "idleglow"}, {"sw_version", IDLEGLOW_VERSION}}}});
        messages[address.discoveryTopic(control)] = dumpJson(entity);
    };
    Json effects = Json::array();
    for (const EffectPtr& effect : app.catalog.effects()) {
        if (isOffered(app, *effect)) {
            effects.push_back(effect->descriptor.id);
        }
    }
    announce("power", {{"name", nullptr}, // so it takes the device's
                       {"icon", "mdi:monitor-shimmer"},
                       {"brightness_state_topic", topic("brightness")},
                       {"brightness_command_topic", topic("brightness/set")},
                       {"brightness_scale", 100}});
    announce("effect", {{"name", "Effect"}, {"icon", "mdi:creation"}, {"options", effects}});
    announce("preset", {{"name", "Preset"}, {"icon", "mdi:palette"}, {"options", presetOptions(app)}});
    Json scenes = Json::array();
    for (const StoredScene& scene : app.resolver.scenes.list()) {
        scenes.push_back(scene.spec->name);
    }
    announce("scene", {{"name", "Scene"}, {"icon", "mdi:layers"}, {"options", scenes}});
    return messages;
}

} // namespace glow
