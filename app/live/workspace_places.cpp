// Where the workspace looks for effects.
#include "live/workspace.hpp"
#include "playback/named_effect.hpp"

namespace glow {

namespace {

/// Its own effect, and those of its scene if that is a file.
std::vector<SettingText> effectsNamedBy(const ContentRef& content) {
    std::vector<SettingText> named{content.localEffect()};
    if (!namesSceneFile(content.scene)) {
        return named;
    }
    try {
        const SceneSpec scene = readSceneFile(resolvePath(content.scene, content.base.value_or(Path())));
        for (const LayerSpec& layer : scene.layers) {
            named.push_back({layer.source.effect, scene.file.parent_path()});
            for (const EffectSpec& filter : layer.filters) {
                named.push_back({filter.effect, scene.file.parent_path()});
            }
        }
    } catch (const Failure&) {
        return named; // showing it reports this
    }
    return named;
}

} // namespace

PluginPlaces Workspace::places() const {
    PluginPlaces places{{}, settings.pluginDirs};
    places.effectFolders = settings.pluginDirs;
    for (const SettingText& named : effectsNamedBy(settings.content)) {
        const Path path = resolvePath(named.text.empty() ? "." : named.text, named.base);
        if (namesPlugin(named.text)) {
            places.files.push_back(path);
        } else if (namesFile(named.text) && (isOnDisk(path) || !catalog.offeredBy(path).empty())) {
            places.effectFiles.push_back(path);
        }
    }
    places.folders.push_back(installed(IDLEGLOW_PLUGIN_DIR));
    for (const Path& folder : folders.system) {
        places.folders.push_back(folder / "plugins");
        places.effectFolders.push_back(folder / "shaders");
    }
    places.folders.push_back(folders.plugins());
    places.media = folders.media();
    places.effectFolders.insert(places.effectFolders.end(), {folders.shaders(), places.media});
    return places;
}

} // namespace glow
