#include "playback/references.hpp"

#include "model/param_values.hpp"
#include "playback/scene_resolver.hpp"
#include "store/content_format.hpp"
#include "store/state_references.hpp"

namespace glow {
namespace {

void addMediaIn(References::Index& index, const EffectPtr& effect, const Json& params,
                const References::Key& user) {
    for (const auto& [id, value] : params.items()) {
        const Param* param = effect ? effect->descriptor.findParam(id) : nullptr;
        if (value.is_string() && (param == nullptr || param->type == ParamType::file)) {
            index[{"media", value}].insert(user);
        }
    }
}

} // namespace

void References::carryRename(const ContentRef& old, const std::string& to) {
    resolver().presets.list();
    const auto rename = [&](ContentRef& content) {
        if (!old.playlist.empty() && content.playlist == old.playlist) {
            content.playlist = to;
        }
        if (!old.scene.empty() && content.scene == old.scene) {
            content.scene = to;
        }
        // One with no effect may mean another effect's preset of that name.
        const bool sameEffect = content.effect == old.effect ||
                                (content.effect.empty() && resolver().presets.named(old.preset).empty());
        if (!old.preset.empty() && content.preset == old.preset && sameEffect) {
            content.preset = to;
        }
    };
    for (Playback* playback : playbacks_) {
        playback->editNames(rename);
    }
    try {
        for (Playback* playback : playbacks_) {
            Schedule rules = playback->scheduler.stored();
            for (ScheduleRule& rule : rules) {
                rename(rule.plan.content);
            }
            if (rules != playback->scheduler.stored()) {
                playback->scheduler.store(rules);
            }
        }
        playbacks_.front()->playlists.editItems(rename);
    } catch (const Failure& failure) {
        logLine(std::string(failure.what()) + "; the old name still works there");
    }
    visitStateReferences(sharedState_, [&](Referrer, ContentRef& each) { rename(each); });
    for (const Playback* playback : playbacks_) {
        playback->output().announce();
    }
}

void References::addContent(Index& index, const ContentRef& content, const Key& user) const {
    if (const auto scene = content.isScene() ? resolver().scenes.find(content.scene) : nullptr) {
        index[{"scene", scene->name}].insert(user);
    }
    const EffectPtr effect = resolver().effects.find(content.effect);
    index[{resolver().namesMedia(content.effect) ? "media" : "effect", resolver().fullId(content.effect)}]
        .insert(user);
    if (const auto preset = content.preset.empty() ? std::nullopt
                                                   : findPreset(resolver().effects, resolver().presets,
                                                                content.preset, effect, effect != nullptr)) {
        index[{"preset", preset->name(), preset->effect->descriptor.id}].insert(user);
    }
}

void References::addLayers(Index& index, const std::vector<LayerSpec>& layers, const Key& user) const {
    for (const LayerSpec& layer : layers) {
        std::vector<EffectSpec> specs = layer.filters;
        specs.push_back(layer.source);
        for (const EffectSpec& spec : specs) {
            addContent(index, {.effect = spec.effect, .preset = spec.preset}, user);
            addMediaIn(index, resolver().effects.find(spec.effect), *spec.params, user);
        }
    }
}

void References::addLooks(Index& index) const {
    const EffectRegistry& catalog = resolver().effects;
    for (const SavedPreset& preset : resolver().presets.list()) {
        const Key user{"preset", preset.name, preset.effect};
        index[{"effect", preset.effect}].insert(user);
        addMediaIn(index, catalog.find(preset.effect), *preset.params, user);
    }
    for (const StoredScene& scene : resolver().scenes.list()) {
        if (!scene.version.empty()) {
            addLayers(index, scene.spec->layers, {"scene", scene.spec->name});
        }
    }
    for (const Playback* playback : playbacks_) {
        addOutput(index, *playback);
    }
    addKeptLook(index, "saver.json", {"screensaver"});
    addKeptLook(index, "wallpaper.json", {"wallpaper"});
}

void References::addOutput(Index& index, const Playback& playback) const {
    const EffectRegistry& catalog = resolver().effects;
    for (const auto& [id, values] : playback.output().scene.remembered().values) {
        addMediaIn(index, catalog.find(id), valuesToJson(values, FilesAs::paths), {"effect", id});
    }
    for (const LayerPtr& layer : playback.output().scene.layers()) {
        for (const SlotPtr& slot : layer->allSlots()) {
            if (const EffectPtr effect = slot->effect()) {
                addMediaIn(index, effect, valuesToJson(slot->values(), FilesAs::paths),
                           {"effect", effect->descriptor.id});
            }
        }
    }
}

void References::addKeptLook(Index& index, const char* file, const Key& user) const {
    try {
        const Json stored = readStored(sharedState_ / file, contentFormat).value_or(Json::object());
        for (const char* field : {"layers", "pinned"}) {
            if (stored.contains(field)) {
                addLayers(index, layersFromJson(stored[field], JsonPlace()), user);
            }
        }
        const Json values = stored.value("params", Json::object());
        for (const auto& [id, params] : values.items()) {
            addMediaIn(index, resolver().effects.find(id), params, user);
        }
    } catch (const Failure&) {
        return; // the show that reads it reports that
    }
}

References::Index References::index() const {
    Index index;
    addLooks(index);
    std::map<std::string, std::string> playlistNames; // as written, and as it is found
    const auto add = [&](const ContentRef& content, const Key& user) {
        if (!content.playlist.empty()) {
            const auto [known, isNew] = playlistNames.try_emplace(content.playlist);
            if (isNew) {
                known->second =
                    playbacks_.front()->playlists.find(content.playlist).value_or(Playlist()).name;
            }
            index[{"playlist", known->second}].insert(user);
            return;
        }
        addContent(index, content, user);
    };
    for (const auto& [playlist, source] : playbacks_.front()->playlists.all()) {
        if (source == PlaylistLibrary::Source::shipped) {
            continue;
        }
        const Key user{"playlist", playlist.name};
        for (const PlaylistItem& item : playlist.items) {
            add(item.content, user);
            add({.effect = item.transition.empty() ? playlist.transition : item.transition}, user);
            add({.effect = item.filter}, user);
        }
    }
    for (const Playback* playback : playbacks_) {
        for (const Schedule* rules : {&playback->scheduler.stored(), &playback->scheduler.configured()}) {
            for (const ScheduleRule& rule : *rules) {
                add(rule.plan.content, {"schedule"});
            }
        }
    }
    visitStateReferences(sharedState_, [&](Referrer referrer, const ContentRef& content) {
        if (referrer != Referrer::rememberedShow) {
            add(content, {referrer == Referrer::saver       ? "screensaver"
                          : referrer == Referrer::wallpaper ? "wallpaper"
                                                            : "schedule"});
        }
    });
    return index;
}

} // namespace glow
