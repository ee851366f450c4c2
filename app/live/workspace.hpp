// What most subcommands start from: the settings, the user's folders, and the effects.
#pragma once

#include "base/failure.hpp"
#include "host/await.hpp"
#include "host/catalog.hpp"
#include "live/arguments.hpp"
#include "store/folders.hpp"
#include "store/media.hpp"
#include "store/presets.hpp"
#include "store/scenes.hpp"

namespace glow {

/// Set for a saver or a kiosk, whose stored flags may name something that has since been removed.
constexpr const char* unattendedVariable = "IDLEGLOW_UNATTENDED";

/// --config and --instance.
std::vector<Option> withFolderOptions(std::vector<Option> options);

/// A part of the installation, from the prefix that this program is in. The build folder is one too.
Path installed(const Path& relative);

/// Writes to standard output, and throws if it cannot.
void print(const std::string& text);

/// Needs a QCoreApplication, which must outlive it.
class Workspace {
public:
    /// What the config is read for. A render takes only the plugin folders, so that its picture does not
    /// depend on the user's show. A show is a kiosk if a flag or `[run]` says so. `examined` reads all of it,
    /// and leaves its problems to the caller.
    enum class Config { pluginsOnly, whole, saver, wallpaper, examined };

    Workspace(Arguments given, Config config);

    /// The flags over the config as it now is. Throws if either is wrong, except that a saver or a kiosk
    /// takes the last good config or else the defaults, and finds why in `Settings::config`.
    /// They are those of the first output, unless another is named.
    static Settings readSettings(const Arguments& arguments, Config config, const std::string& output = {});
    static Path configFile(const Arguments& arguments);

    PluginPlaces places() const;
    void scan();

    Arguments arguments;
    Folders folders;
    Settings settings;
    Catalog catalog;
    Presets presets;
    Scenes scenes;
    Media media;
};

} // namespace glow
