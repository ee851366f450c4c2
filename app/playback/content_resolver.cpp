#include "playback/content_resolver.hpp"

#include "base/json.hpp"
#include "base/text.hpp"
#include "playback/named_effect.hpp"
#include "store/folders.hpp"

#include <algorithm>
#include <set>

namespace glow {

Selection ContentResolver::resolve(const ContentRef& content, const EffectPtr& otherwise) const {
    Selection selection{.effect = otherwise};
    if (!content.effect.empty()) {
        selection = content.base                 ? namedEffect(effects, media, content.localEffect())
                    : namesMedia(content.effect) ? effectOpening(effects, media.find(content.effect))
                                                 : Selection{.effect = effects.get(content.effect)};
    }
    if (!content.preset.empty()) {
        Selection saved = selectionOf(preset(content.preset, selection.effect, !content.effect.empty()));
        selection.effect = saved.effect;
        selection.values.merge(saved.values);
        selection.follows = saved.follows;
    }
    if (!selection.effect) {
        throw Failure::system("no effect was found; reinstall idleglow, or give a --plugin-dir");
    }
    applySetAndFollow(content, selection);
    return selection;
}

void ContentResolver::applySetAndFollow(const ContentRef& content, Selection& selection) const {
    const Descriptor& declared = selection.effect->descriptor;
    // A config that names no effect applies to whichever was shown last, and must not keep it from starting.
    const auto attempt = [&](const char* key, const SettingText& setting,
                             const std::function<void()>& apply) {
        try {
            apply();
        } catch (const Failure& failure) {
            if (setting.base.empty()) {
                throw;
            }
            const Failure named = failure.within(std::string("the config's ") + key);
            if (content.effectIsFromConfig() && !content.isScene()) {
                throw Failure::system(named.what());
            }
            logLine(std::string(named.what()) + "; going on without that value");
        }
    };
    for (const SettingText& setting : content.set) {
        attempt("set", setting, [&] {
            Values set = valuesFromSettings(declared, {setting.text}, localFiles(setting.base));
            set.merge(selection.values);
            selection.values = set;
        });
    }
    const auto earlier = remembered_.follows.find(declared.id);
    for (const SettingText& follow : content.follow) {
        attempt("follow", follow, [&] {
            Follows follows{followFromText(declared, follow.text)};
            follows.merge(selection.follows.value_or(earlier == remembered_.follows.end() ? Follows()
                                                                                          : earlier->second));
            selection.follows = follows;
        });
    }
}

void ContentResolver::applyCover(Selection& selection) const {
    const Descriptor& declared = selection.effect->descriptor;
    const bool adjusted =
        !remembered_.valuesFor(declared).empty() || !remembered_.follows[declared.id].empty();
    if (const Preset* cover = declared.cover(); cover != nullptr && !adjusted) {
        selection.values.insert(cover->values.begin(), cover->values.end());
        selection.follows = selection.follows.value_or(cover->follows);
    }
}

void ContentResolver::refresh() const {
    presets.list();
    scenes.list();
}

std::string ContentResolver::fullId(const std::string& id) const {
    const EffectPtr effect = effects.find(id);
    return effect ? effect->descriptor.id : id;
}

std::string ContentResolver::whatIsMissing(const ContentRef& content) const {
    if (content.isScene()) {
        return scenes.find(content.scene) ? "" : "The scene " + inQuotes(content.scene) + " was deleted.";
    }
    const EffectPtr effect = effects.find(content.effect);
    if (namesMedia(content.effect) ||
        (content.base && !effect && isOnDisk(resolvePath(content.effect, *content.base)))) {
        return "";
    }
    if (!content.effect.empty() && !effect) {
        return namesFile(content.effect) ? "The file " + inQuotes(content.effect) + " was deleted."
                                         : "The effect " + inQuotes(content.effect) + " is not installed.";
    }
    const bool found =
        content.preset.empty() || findPreset(effects, presets, content.preset, effect, effect != nullptr);
    return found ? "" : "The preset " + inQuotes(content.preset) + " was deleted.";
}

FileResolver ContentResolver::localFiles(const Path& base) const {
    return [&files = media, base](const std::string& text) { return files.findLocal(text, base); };
}

Selection ContentResolver::selectionOf(const FoundPreset& preset) const {
    const Descriptor& declared = preset.effect->descriptor;
    Selection selection{preset.effect};
    Values rest = declared.defaults();
    if (const SavedPreset* saved = preset.saved) {
        selection.values = storedValues(declared, *saved->params, saved->file);
        selection.follows = storedFollows(declared, *saved->follows, saved->file);
    } else {
        selection.values = preset.shipped->values;
        selection.follows = preset.shipped->follows;
        std::erase_if(rest, [&](const auto& entry) {
            const ParamType type = declared.param(entry.first).type;
            return type == ParamType::text || type == ParamType::file;
        });
    }
    selection.values.merge(rest);
    return selection;
}

FoundPreset ContentResolver::preset(const std::string& name, const EffectPtr& preferred, bool only) const {
    const std::vector<SavedPreset>& saved = presets.list();
    if (auto found = findPreset(effects, presets, name, preferred, only)) {
        presetInUse.prefer(found->name());
        return *found;
    }
    if (const auto other = std::ranges::find(saved, name, &SavedPreset::name); other != saved.end()) {
        throw Failure::invalid("the preset " + inQuotes(name) + " is for the effect " +
                               inQuotes(other->effect) +
                               (effects.find(other->effect) ? "" : ", which is not installed"));
    }
    presets.explainMissing(name);
    std::vector<std::string> known;
    std::set<std::string> seen;
    const auto note = [&](const std::string& effect, const std::string& each) {
        if ((!only || effect == preferred->descriptor.id) && seen.insert(each).second) {
            known.push_back(each);
        }
    };
    for (const SavedPreset& each : saved) {
        note(each.effect, each.name);
    }
    for (const EffectPtr& effect : effects.effects()) {
        for (const Preset& each : effect->descriptor.presets) {
            note(effect->descriptor.id, each.name);
        }
    }
    throw Failure::invalid(unknownName("preset", name, known));
}

Values ContentResolver::storedValues(const Descriptor& effect, const Json& stored,
                                     const std::string& source) const {
    Values values;
    for (const auto& [id, json] : stored.items()) {
        try {
            values[id] = valueFromJson(effect.param(id), json, localFiles(Path(source).parent_path()));
        } catch (const Failure& failure) {
            logLine(source + ": " + failure.what() + "; going on without that value");
        }
    }
    return valuesThatFit(effect, values);
}

Follows storedFollows(const Descriptor& effect, const Json& stored, const std::string& source) {
    Follows follows;
    for (const auto& entry : stored.items()) {
        try {
            follows.merge(followsFromJson(effect, {{entry.key(), entry.value()}}));
        } catch (const Failure& failure) {
            logLine(source + ": " + failure.what() + "; going on without that follow");
        }
    }
    return follows;
}

} // namespace glow
