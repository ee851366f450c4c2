// Where the workshop looks for effects.
#include "cli/workshop.hpp"
#include "control/named_effect.hpp"

namespace glow {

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

} // namespace glow
