#include "cli/workshop.hpp"

#include "control/theatre.hpp"
#include "library/config.hpp"

#include <algorithm>
#include <cstdio>

namespace glow {
namespace {

bool assigns(const std::vector<Assignment>& assignments, const std::string& key) {
    return std::ranges::count(assignments, key, &Assignment::key) > 0;
}

RunnerOptions runnerOptions(const Folders& folders, const Settings& settings, bool debug) {
    return {installed(IDLEGLOW_RUNNER_DIR "/idleglow-runner"), folders.cache / "plugins", settings.memoryMb,
            debug};
}

} // namespace

std::vector<Option> withFolderOptions(std::vector<Option> options) {
    options.push_back({"config", "FILE", "Read this in place of config.toml"});
    options.push_back({"instance", "NAME", "Which of several shows is meant"});
    return options;
}

Path installed(const Path& relative) {
    return (std::filesystem::read_symlink("/proc/self/exe").parent_path().parent_path() / relative)
        .lexically_normal();
}

void print(const std::string& text) {
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
        throw Failure::fromErrno("cannot write to standard output");
    }
}

Path Workshop::configFile(const Arguments& arguments) {
    return arguments.has("config") ? resolvePath(arguments.option("config")) : Folders().configFile;
}

Settings Workshop::readSettings(const Arguments& arguments, Config config) {
    const Path file = configFile(arguments);
    if (arguments.has("config") && fileStamp(file).empty()) {
        throw Failure::system("there is no config file " + file.string());
    }
    std::vector<Assignment> configured = readConfig(file, "run");
    std::erase_if(configured, [&](const Assignment& each) {
        return config == Config::pluginsOnly &&
               std::ranges::find(settingKeys(), each.key, &SettingKey::name)->scope != SettingKey::plugins;
    });
    // What a flag contradicts, or would only add to.
    for (const auto& [flag, key] : {std::pair("listen", "lan"),
                                    {"listen", "no-remote"},
                                    {"lan", "no-remote"},
                                    {"fullscreen", "headless"},
                                    {"guests-may", "guests-may"},
                                    {"allow-host", "allow-host"}}) {
        if (assigns(arguments.settings, flag)) {
            std::erase_if(configured, [beaten = key](const Assignment& each) { return each.key == beaten; });
        }
    }
    Settings settings;
    applyAssignments(settings, configured, file.parent_path());
    Settings flagged;
    applyAssignments(flagged, arguments.settings, {});

    // The config's preset and values are meant for the config's effect, and a preset replaces every value.
    const bool otherEffect = assigns(arguments.settings, "effect") && assigns(configured, "effect") &&
                             flagged.look.effect.text != settings.look.effect.text;
    if (otherEffect || assigns(arguments.settings, "preset")) {
        settings.look = {};
    }
    applyAssignments(settings, arguments.settings, {});
    return settings;
}

Workshop::Workshop(const Arguments& arguments, Config config)
    : folders(arguments.option("instance")), settings(readSettings(arguments, config)),
      catalog(runnerOptions(folders, settings, arguments.has("debug")), folders.cache / "scans",
              folders.state / "set-aside.json"),
      presets(folders.presets()), media(folders.media()) {
    for (const Path& folder : settings.pluginDirs) {
        std::error_code ignored;
        if (!std::filesystem::is_directory(folder, ignored)) {
            logLine("there is no plugin folder " + folder.string());
        }
    }
}

PluginPlaces Workshop::places() const {
    PluginPlaces places{{}, settings.pluginDirs};
    if (namesPlugin(settings.look.effect.text)) {
        places.files.push_back(resolvePath(settings.look.effect.text, settings.look.effect.base));
    }
    places.folders.push_back(installed(IDLEGLOW_PLUGIN_DIR));
    for (const Path& folder : folders.system) {
        places.folders.push_back(folder / "plugins");
    }
    places.folders.push_back(folders.plugins());
    return places;
}

void Workshop::scan() {
    await([&](const Done& done) { catalog.scan(places(), [done] { done({}); }); });
}

} // namespace glow
