#include "cli/qt_application.hpp"
#include "cli/subcommands.hpp"
#include "cli/text_table.hpp"
#include "cli/workshop.hpp"
#include "control/theatre.hpp"
#include "model/json.hpp"

namespace glow {
namespace {

int runList(const Arguments& arguments) {
    const QtApplication<QCoreApplication> application;
    Workshop workshop(arguments, Workshop::Config::pluginsOnly);
    Catalog& catalog = workshop.catalog;
    workshop.scan();
    await([&](const Done& done) { catalog.probe([done] { done({}); }); });
    Json list = Json::array();
    std::vector<std::vector<std::string>> rows;
    for (const EffectPtr& effect : catalog.effects()) {
        const Descriptor& declared = effect->descriptor;
        const std::string obstacle = catalog.obstacle(*effect);
        list.push_back(effectToJson(catalog, *effect));
        list.back()[effect->plugin->source ? "path" : "plugin"] = effect->plugin->path.string();
        rows.push_back({declared.id, declared.name,
                        obstacle.empty() ? declared.description
                                         : "unavailable: " + obstacle.substr(0, obstacle.find('\n'))});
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
