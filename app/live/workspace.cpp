#include "live/workspace.hpp"

#include "store/config.hpp"
#include "store/text_migration.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdio>

namespace glow {
namespace {

constexpr double usualCpuBudget = 0.25;

bool assigns(const std::vector<Assignment>& assignments, const std::string& key) {
    return std::ranges::count(assignments, key, &Assignment::key) > 0;
}

std::string lastGiven(const std::vector<Assignment>& assignments, const std::string& key) {
    const auto last = std::find_if(assignments.rbegin(), assignments.rend(),
                                   [&](const Assignment& each) { return each.key == key; });
    return last == assignments.rend() ? "" : last->value;
}

/// Removes from `under` the settings that `over` replaces or contradicts.
void layOver(std::vector<Assignment>& under, const std::vector<Assignment>& over) {
    const auto drop = [&](const std::vector<std::string>& keys) {
        std::erase_if(under, [&](const Assignment& each) { return std::ranges::count(keys, each.key) > 0; });
    };
    // A preset and values are meant for their own effect, and a preset, a scene or a playlist replaces every
    // value.
    const bool otherEffect = assigns(over, "effect") && assigns(under, "effect") &&
                             lastGiven(over, "effect") != lastGiven(under, "effect");
    if (otherEffect || (assigns(over, "effect") && assigns(under, "scene")) || assigns(over, "preset") ||
        assigns(over, "playlist") || assigns(over, "scene")) {
        drop({"effect", "preset", "set", "follow", "playlist", "scene"});
    }
    for (const auto& [key, beaten] : {std::pair("effect", "playlist"),
                                      {"listen", "lan"},
                                      {"listen", "no-remote"},
                                      {"lan", "no-remote"},
                                      {"fullscreen", "headless"},
                                      {"kiosk", "headless"},
                                      {"guests-may", "guests-may"},
                                      {"allow-host", "allow-host"},
                                      {"schedule", "schedule"}}) {
        if (assigns(over, key)) {
            drop({beaten});
        }
    }
}

Mode modeOf(const Arguments& arguments, Configured& read, Workspace::Config use) {
    const auto& deciding = assigns(arguments.settings, "kiosk") ? arguments.settings : read.modes[Mode::run];
    const bool kiosk = use == Workspace::Config::whole && lastGiven(deciding, "kiosk") == "true";
    return use == Workspace::Config::saver       ? Mode::saver
           : use == Workspace::Config::wallpaper ? Mode::wallpaper
           : kiosk                               ? Mode::kiosk
                                                 : Mode::run;
}

/// A kiosk is a run, with `[kiosk]` on top. A saver or a wallpaper takes from `[run]` only where the plugins
/// are.
std::vector<Assignment> configuredFor(Configured& read, Mode mode, Workspace::Config use) {
    std::vector<Assignment> configured = read.modes[Mode::run];
    std::erase_if(configured, [&](const Assignment& each) {
        return use != Workspace::Config::whole &&
               std::ranges::find(settingKeys(), each.key, &SettingKey::name)->scope != SettingKey::plugins;
    });
    if (mode != Mode::run) {
        layOver(configured, read.modes[mode]);
        std::ranges::copy(read.modes[mode], std::back_inserter(configured));
    }
    std::erase_if(configured, [](const Assignment& each) { return each.key == "kiosk"; });
    return configured;
}

/// Lays an output's table over the mode's section. Flags that choose what to show are for the first output.
void applyOutput(const Configured& read, const std::string& name, std::vector<Assignment>& configured,
                 std::vector<Assignment>& flags) {
    const auto table = std::ranges::find_if(
        read.outputs, [&](const auto& entry) { return name.empty() || entry.first.name == name; });
    const std::vector<Assignment> anyContent{{"playlist", ""}, {"effect", ""}};
    if (!name.empty()) {
        layOver(flags, anyContent);
    }
    if (table != read.outputs.end()) {
        layOver(configured, table->second);
        std::ranges::copy(table->second, std::back_inserter(configured));
    } else if (!name.empty()) { // one that the owner has made on the page, and chooses for there
        layOver(configured, anyContent);
    }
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
        throwOutputFailure();
    }
}

Path Workspace::configFile(const Arguments& arguments) {
    return arguments.has("config") ? resolvePath(arguments.option("config")) : Folders().configFile;
}

Settings Workspace::readSettings(const Arguments& arguments, Config config, const std::string& output) {
    const bool examined = config == Config::examined;
    config = examined ? Config::whole : config;
    const Path file = configFile(arguments);
    Configured read = readConfig(file);
    if (arguments.has("config") && !isOnDisk(file)) {
        read.problems.push_back(Failure::system("there is no config file " + file.string()));
    }
    Settings settings;
    settings.config.text = read.text;
    if (!read.problems.empty()) {
        std::ranges::transform(read.problems, std::back_inserter(settings.config.problems), &Failure::what);
        const auto good = LastGoodConfig(file, Folders().sharedState).read();
        settings.config.source = good ? ConfigStatus::Source::lastGoodCopy : ConfigStatus::Source::defaults;
        read = good.value_or(Configured());
    }
    settings.mode = modeOf(arguments, read, config);
    if (settings.mode == Mode::run && !examined && !settings.config.problems.empty()) {
        throw Failure::system(settings.config.problems.front());
    }
    std::vector<Assignment> configured = configuredFor(read, settings.mode, config);
    std::vector<Assignment> flags = arguments.settings;
    const auto& deciding = assigns(flags, "fullscreen") ? flags : configured;
    if (config == Config::pluginsOnly ||
        (settings.mode == Mode::run && lastGiven(deciding, "fullscreen") != "true")) {
        read.outputs.clear();
    }
    std::erase_if(read.outputs, [&](const auto& entry) {
        return std::ranges::count(entry.first.modes,
                                  std::string(modeNames.at(static_cast<std::size_t>(settings.mode)))) == 0;
    });
    applyOutput(read, output, configured, flags);
    layOver(configured, flags);
    settings.cpuBudget = isSaverOrWallpaper(settings.mode) ? std::optional(usualCpuBudget) : std::nullopt;
    applyAssignments(settings, configured, file.parent_path());
    applyAssignments(settings, flags, {});
    for (const auto& entry : read.outputs) {
        settings.outputs.push_back(entry.first);
    }

    const auto given = [&](const char* key) {
        return assigns(configured, key) || assigns(arguments.settings, key);
    };
    if (isSaverOrWallpaper(settings.mode) && !given("no-remote")) {
        settings.remote.enabled = settings.remote.listen || settings.remote.lan;
    }
    settings.fullscreen = settings.fullscreen || settings.mode != Mode::run;
    settings.playlists = read.playlists;
    settings.mqtt = config == Config::whole ? read.mqtt : MqttSettings();
    return settings;
}

Workspace::Workspace(Arguments given, Config config)
    : arguments(std::move(given)), folders(arguments.option("instance")),
      settings(readSettings(arguments, config)),
      catalog(runnerOptions(folders, settings, arguments.has("debug")), folders.cache / "scans",
              folders.state / "set-aside.json", folders.data / "file-ids.json"),
      presets(folders.presets()), scenes(folders.scenes()), media(folders.media()) {
    migrateTextFiles(folders.data);
    for (const Path& folder : settings.pluginDirs) {
        std::error_code ignored;
        if (!std::filesystem::is_directory(folder, ignored)) {
            logLine("there is no plugin folder " + folder.string());
        }
    }
}

void Workspace::scan() {
    await([&](const Done& done) { catalog.scan(places(), [done] { done({}); }); });
}

} // namespace glow
