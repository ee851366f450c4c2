#include "api/effect_json.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "cli/subcommands.hpp"
#include "cli/text_table.hpp"
#include "live/qt_application.hpp"
#include "live/workspace.hpp"
#include "model/descriptor_json.hpp"
#include "model/param_values.hpp"
#include "playback/named_effect.hpp"

namespace glow {
namespace {

using Rows = std::vector<std::vector<std::string>>;

std::string titled(const std::string& title, const Rows& rows) {
    return rows.empty() ? "" : "\n" + title + "\n" + textTable(rows, "  ");
}

Rows parameterRows(const Descriptor& effect) {
    Rows rows;
    for (const Param& param : effect.params) {
        const std::string initial = param.type == ParamType::trigger ? "" : valueToText(param.initial);
        rows.push_back({param.id, accepted(param) + (param.unit.empty() ? "" : " (" + param.unit + ")") +
                                      (initial.empty() ? "" : "; by default " + initial)});
        rows.push_back({"", param.help.empty() ? param.label : param.help});
    }
    return rows;
}

Rows controlRows(const Controls& controls) {
    Rows rows;
    for (const Key& key : controls.keys) {
        rows.push_back({key.code, key.label});
    }
    for (const auto& [takes, what] :
         {std::pair(controls.pointer, "Fingers and the mouse"), std::pair(controls.wheel, "The wheel"),
          std::pair(controls.tilt, "A phone's tilt")}) {
        if (takes) {
            rows.push_back({what});
        }
    }
    return rows;
}

std::string describeInWords(const Effect& effect, const std::string& reason,
                            const std::vector<SavedPreset>& saved) {
    const Descriptor& declared = effect.descriptor;
    Rows facts{{"Author", declared.author},
               {"Licence", declared.license},
               {"Role", nameOf(declared.role)},
               {"Tags", joined(declared.tags)},
               {"Frames", nameOf(declared.kind)},
               {effect.plugin->source ? "File" : "Plugin", effect.plugin->path},
               {"Unavailable", reason}};
    std::erase_if(facts, [](const auto& row) { return row[1].empty(); });
    Rows readouts;
    for (const Readout& readout : declared.readouts) {
        readouts.push_back({readout.id, readout.label, readout.unit});
    }
    Rows presets;
    for (const Preset& preset : declared.presets) {
        presets.push_back({preset.name});
    }
    for (const SavedPreset& preset : saved) {
        if (preset.effect == declared.id) {
            presets.push_back({preset.name, "(saved)"});
        }
    }
    return declared.name + " (" + declared.id + ")\n" + declared.description + "\n\n" +
           textTable(facts, "  ") + titled("Parameters, for --set ID=VALUE", parameterRows(declared)) +
           titled("Controls", controlRows(declared.controls)) + titled("Readouts", readouts) +
           titled("Presets, for --preset NAME", presets);
}

int runDescribe(const Arguments& arguments) {
    const QtApplication<QCoreApplication> application;
    Workspace workspace(arguments, Workspace::Config::pluginsOnly);
    Catalog& catalog = workspace.catalog;
    workspace.scan();
    const EffectPtr effect =
        namedEffect(catalog, workspace.media, workspace.settings.content.localEffect()).effect;
    if (!effect->descriptor.flaw.empty()) {
        throw Failure::effect(effect->descriptor.flaw);
    }
    if (effect->descriptor.kind == FrameKind::gl) {
        await([&](const Done& done) { catalog.probe([done] { done({}); }); });
    }
    print(arguments.has("json")
              ? dumpJson(effectToJson(catalog, *effect), 2) + "\n"
              : describeInWords(*effect, catalog.unavailableReason(*effect), workspace.presets.list()));
    return 0;
}

} // namespace

Subcommand describeSubcommand() {
    return {"describe",          "Show an effect's parameters, controls and presets",
            runDescribe,         "EFFECT",
            SettingKey::plugins, withFolderOptions({{"json", "", "Print its declaration as JSON"}})};
}

} // namespace glow
