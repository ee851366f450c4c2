#include "cli/qt_application.hpp"
#include "cli/subcommands.hpp"
#include "cli/workshop.hpp"
#include "host/runner_process.hpp"
#include "model/text.hpp"

#include <algorithm>

namespace glow {
namespace {

std::vector<std::string> idsOffered(const Catalog& catalog, const Path& file) {
    std::vector<std::string> ids;
    for (const EffectPtr& effect : catalog.offeredBy(file)) {
        ids.push_back(effect->descriptor.id);
    }
    return ids;
}

/// By an effect's id, or by the file's name, which is all that a broken plugin has.
Path findInstalled(const Workshop& workshop, const std::string& name) {
    std::optional<Path> byName;
    std::vector<std::string> known;
    for (const Path& file : filesIn(workshop.folders.plugins())) {
        if (file.extension() != ".so") {
            continue;
        }
        const std::vector<std::string> ids = idsOffered(workshop.catalog, file);
        if (std::ranges::count(ids, name) > 0) {
            return file;
        }
        byName = file == name || file.filename() == name || file.stem() == name ? file : byName;
        known.push_back(ids.empty() ? file.filename().string() : ids.front());
    }
    if (byName) {
        return *byName;
    }
    if (const EffectPtr effect = workshop.catalog.find(name)) {
        throw Failure::system(name + " is not in your own plugin folder, but in " +
                              effect->plugin->path.string() + ", which is left alone");
    }
    throw Failure::invalid(known.empty()
                               ? "you have no plugins installed, in " + workshop.folders.plugins().string()
                               : unknownName("installed plugin", name, known));
}

int runUninstall(const Arguments& arguments) {
    const QtApplication<QCoreApplication> application;
    Workshop workshop(arguments, Workshop::Config::pluginsOnly);
    workshop.catalog.beQuiet();
    workshop.scan();
    const Path file = findInstalled(workshop, arguments.words.at(0));
    const std::vector<std::string> ids = idsOffered(workshop.catalog, file);
    std::error_code error;
    if (!std::filesystem::remove(file, error)) {
        throw Failure::system("cannot remove " + file.string() + ": " + error.message());
    }
    std::filesystem::remove_all(privateCache(workshop.catalog.runners(), file), error);
    print("Removed " + (ids.empty() ? "" : joined(ids) + ", in ") + printable(file.string()) + "\n");
    return 0;
}

} // namespace

Subcommand uninstallSubcommand() {
    return {"uninstall",
            "Remove a plugin that you installed, by an effect's id or its file's name",
            runUninstall,
            "NAME",
            SettingKey::plugins,
            withFolderOptions({}),
            "Presets that you saved for its effects are kept."};
}

} // namespace glow
