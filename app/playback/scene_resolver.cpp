#include "playback/scene_resolver.hpp"

#include "base/json.hpp"
#include "base/text.hpp"
#include "model/descriptor_json.hpp"
#include "store/folders.hpp"

#include <algorithm>

namespace glow {

namespace {

/// A Failure that is about something that is not there, and not about a wrong value.
struct NotThere : Failure {
    explicit NotThere(const Failure& failure) : Failure(failure) {}
};

Selection effectAndPreset(const ContentResolver& resolver, const EffectSpec& spec,
                          const SceneLookup& lookup) {
    try {
        if (!spec.effect.empty()) {
            spec.place.field("effect").reading([&] {
                const EffectPtr effect =
                    resolver.resolve({.effect = spec.effect, .base = lookup.base}).effect;
                if (!effect->descriptor.flaw.empty()) {
                    throw Failure::effect(effect->descriptor.flaw);
                }
            });
        }
        return spec.place.field("preset").reading([&] {
            return resolver.resolve({.effect = spec.effect, .preset = spec.preset, .base = lookup.base});
        });
    } catch (const Failure& failure) {
        throw NotThere(failure);
    }
}

/// Throws NotThere, or another Failure.
Selection withAllValues(const ContentResolver& resolver, const EffectSpec& spec, const SceneLookup& lookup,
                        const FileResolver& files) {
    Selection selection = effectAndPreset(resolver, spec, lookup);
    const Descriptor& declared = selection.effect->descriptor;
    bool findingFile = false;
    const FileResolver watchedFiles = [&](const std::string& name) {
        findingFile = true;
        FileRef file = files(name);
        findingFile = false;
        return file;
    };
    const auto attempt = [&](const JsonPlace& place, const std::function<void()>& take) {
        try {
            place.reading(take);
        } catch (const Failure& failure) {
            if (findingFile) {
                throw NotThere(failure);
            }
            if (!lookup.skipsWrongValues) {
                throw;
            }
            logLine(std::string(failure.what()) + "; going on without that value");
        }
    };
    for (const auto& entry : spec.params->items()) {
        attempt(spec.place.field("params").field(entry.key()), [&] {
            const Value value = valueFromJson(declared.param(entry.key()), entry.value(), watchedFiles);
            selection.values.insert_or_assign(entry.key(), value);
        });
    }
    Follows follows = selection.follows.value_or(Follows());
    for (const auto& entry : spec.follows->items()) {
        if (entry.key() != layerOpacityId && entry.key() != opacityId(selection.effect)) {
            attempt(spec.place.field("follows").field(entry.key()), [&] {
                checkFollower(declared, entry.key());
                follows[entry.key()] = followFromJson(entry.value());
            });
        }
    }
    selection.values.merge(declared.defaults());
    selection.follows = follows;
    selection.transient = true;
    return selection;
}

Selection resolveEffect(const ContentResolver& resolver, const EffectSpec& spec, const SceneLookup& lookup,
                        const Selection& running) {
    try {
        return withAllValues(resolver, spec, lookup, lookup.files(running.values));
    } catch (const NotThere& failure) {
        if (running.missing && running.missing->spec.effect == spec.effect &&
            *running.missing->spec.params == *spec.params) {
            return running;
        }
        if (lookup.onMissing == OnMissing::fail) {
            throw Failure(failure);
        }
        return {.missing = std::make_shared<const MissingEffect>(
                    MissingEffect{.spec = spec, .base = lookup.base, .reason = failure.what()})};
    }
}

EffectSpec effectSpecOf(const std::string& id, const Selection& selection, FilesAs files) {
    if (selection.missing) {
        return selection.missing->spec;
    }
    return {.id = id,
            .effect = selection.effect ? selection.effect->descriptor.id : "",
            .params = std::make_shared<const Json>(valuesToJson(selection.values, files)),
            .follows = std::make_shared<const Json>(followsToJson(selection.follows.value_or(Follows())))};
}

} // namespace

std::string opacityId(const EffectPtr& effect) {
    return effect && effect->descriptor.findParam("opacity") != nullptr ? layerOpacityId : "opacity";
}

void requireRole(const Effect& effect, EffectRole role) {
    if (effect.descriptor.role != role) {
        throw Failure::invalid(inQuotes(effect.descriptor.id) + " is a " + nameOf(effect.descriptor.role) +
                               ", and not a " + nameOf(role));
    }
}

EffectPtr transitionNamed(const EffectRegistry& effects, const std::string& id) {
    EffectPtr effect = effects.get(id);
    requireRole(*effect, EffectRole::transition);
    return effect;
}

SceneLookup localLookup(const ContentResolver& resolver, const Path& base, OnMissing onMissing) {
    return {.onMissing = onMissing,
            .skipsWrongValues = onMissing == OnMissing::leaveOut,
            .base = base,
            .files = [files = resolver.localFiles(base)](const Values&) { return files; }};
}

LayerSelection resolveLayer(const ContentResolver& resolver, const LayerSpec& spec, const SceneLookup& lookup,
                            const LayerSelection* running) {
    const LayerSelection before = running != nullptr ? *running : LayerSelection();
    LayerSelection layer{.id = spec.source.id,
                         .selection = resolveEffect(resolver, spec.source, lookup, before.selection),
                         .style = spec.style};
    for (const std::string& id : {opacityId(layer.selection.effect), std::string(layerOpacityId)}) {
        if (spec.source.follows->contains(id)) {
            layer.style.opacityFollow = followFromJson(spec.source.follows->at(id));
        }
    }
    for (const EffectSpec& filter : spec.filters) {
        const auto same = std::ranges::find(before.filters, filter.id, &FilterSelection::id);
        const Selection selection = resolveEffect(
            resolver, filter, lookup, same == before.filters.end() ? Selection() : same->selection);
        if (selection.effect) {
            filter.place.field("effect").reading([&] { requireRole(*selection.effect, EffectRole::filter); });
        }
        layer.filters.push_back({filter.id, selection});
    }
    return layer;
}

std::shared_ptr<const SceneSpec> sceneNamed(const ContentResolver& resolver, const ContentRef& content) {
    if (content.layers) {
        return content.layers;
    }
    if (content.base && namesSceneFile(content.scene)) {
        return std::make_shared<const SceneSpec>(readSceneFile(resolvePath(content.scene, *content.base)));
    }
    return resolver.scenes.get(content.scene);
}

SceneSelection resolveContent(const ContentResolver& resolver, const ContentRef& content,
                              OnMissing onMissing) {
    if (!content.isScene()) {
        Selection selection = resolver.resolve(content);
        selection.lenient = onMissing == OnMissing::leaveOut;
        return SceneSelection::of(selection);
    }
    if (!content.layers && !(content.effect + content.preset).empty()) {
        throw Failure::invalid("give either a scene, or an effect or a preset, and not both");
    }
    const std::shared_ptr<const SceneSpec> spec = sceneNamed(resolver, content);
    SceneLookup lookup = localLookup(resolver, spec->file.parent_path(), onMissing);
    // Someone has just written a file that is named on a command line, and wants to hear what is wrong with
    // it.
    lookup.skipsWrongValues = lookup.skipsWrongValues && !(content.base && namesSceneFile(content.scene));
    SceneSelection scene{.name = spec->name, .lenient = onMissing == OnMissing::leaveOut};
    for (const LayerSpec& layer : spec->layers) {
        scene.layers.push_back(resolveLayer(resolver, layer, lookup));
    }
    const auto named = std::ranges::find(scene.layers, mainLayerId, &LayerSelection::id);
    if (Selection& main = (named == scene.layers.end() ? scene.layers.front() : *named).selection;
        main.effect) {
        resolver.applySetAndFollow(content, main);
    }
    return scene;
}

void addFilter(SceneSelection& scene, const EffectPtr& filter) {
    requireRole(*filter, EffectRole::filter);
    const std::string& id = filter->descriptor.id;
    scene.plain = false;
    scene.lenient = true;
    scene.layers.front().filters.push_back(
        {id.substr(id.starts_with(builtInPrefix) ? builtInPrefix.size() : 0),
         {.effect = filter,
          .values = filter->descriptor.defaults(),
          .follows = Follows(),
          .transient = true}});
}

LayerSpec specOf(const LayerSelection& layer, FilesAs files) {
    LayerSpec spec{.source = effectSpecOf(layer.id, layer.selection, files), .style = layer.style};
    if (layer.style.opacityFollow && !layer.selection.missing) {
        Json follows = *spec.source.follows;
        follows.update(followsToJson({{opacityId(layer.selection.effect), *layer.style.opacityFollow}}));
        spec.source.follows = std::make_shared<const Json>(follows);
    }
    for (const FilterSelection& filter : layer.filters) {
        spec.filters.push_back(effectSpecOf(filter.id, filter.selection, files));
    }
    return spec;
}

std::vector<LayerSpec> specsOf(const std::vector<LayerSelection>& layers, FilesAs files) {
    std::vector<LayerSpec> specs;
    for (const LayerSelection& layer : layers) {
        if (layer.selection.effect || layer.selection.missing) { // the first effect may still be starting
            specs.push_back(specOf(layer, files));
        }
    }
    return specs;
}

} // namespace glow
