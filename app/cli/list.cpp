#include "api/effect_json.hpp"
#include "base/json.hpp"
#include "cli/subcommands.hpp"
#include "cli/text_table.hpp"
#include "live/qt_application.hpp"
#include "live/workspace.hpp"
#include "model/descriptor_json.hpp"

namespace glow {
namespace {

int runList(const Arguments& arguments) {
    const QtApplication<QCoreApplication> application;
    Workspace workspace(arguments, Workspace::Config::pluginsOnly);
    Catalog& catalog = workspace.catalog;
    workspace.scan();
    await([&](const Done& done) { catalog.probe([done] { done({}); }); });
    Json list = Json::array();
    std::vector<std::vector<std::string>> rows;
    for (const EffectPtr& effect : catalog.effects()) {
        const Descriptor& declared = effect->descriptor;
        const std::string reason = catalog.unavailableReason(*effect);
        list.push_back(effectToJson(catalog, *effect));
        list.back()[effect->plugin->source ? "path" : "plugin"] = effect->plugin->path.string();
        const std::string role = nameOf(declared.role);
        rows.push_back(
            {declared.id, declared.name + (declared.role == EffectRole::generator ? "" : " (" + role + ")"),
             reason.empty() ? declared.description : "unavailable: " + reason.substr(0, reason.find('\n'))});
    }
    print(arguments.has("json") ? dumpJson(list, 2) + "\n" : textTable(rows));
    return 0;
}

} // namespace

Subcommand listSubcommand() {
    return {"list",
            "List the effects",
            runList,
            "",
            SettingKey::plugins,
            withFolderOptions({{"json", "", "Print their whole declarations as JSON"}})};
}

} // namespace glow
