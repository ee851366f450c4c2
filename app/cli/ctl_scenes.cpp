// The verbs of `ctl` for scenes and layers.
#include "base/json.hpp"
#include "base/text.hpp"
#include "cli/ctl_verbs.hpp"
#include "model/descriptor_json.hpp"
#include "store/scene_spec.hpp"

#include <algorithm>

namespace glow {
namespace {

std::string layerTable(const Control& control, const Json& scene) {
    std::vector<Words> rows;
    for (const Json& layer : scene.at("layers")) {
        Words notes;
        for (const auto& [field, usual] : {std::pair<const char*, Json>("place", {0, 0, 1, 1}),
                                           {"opacity", 1},
                                           {"blend", "normal"},
                                           {"visible", true},
                                           {"pinned", false}}) {
            if (layer.at(field) != usual) {
                notes.push_back(field + ("=" + plainText(layer.at(field))));
            }
        }
        rows.push_back({plainText(layer.at("id")), plainText(layer.at("effect")), joined(notes, " ")});
        for (const Json& filter : layer.at("filters")) {
            rows.push_back({plainText(layer.at("id")) + "/" + plainText(filter.at("id")),
                            plainText(filter.at("effect"))});
        }
    }
    return control.report(scene, rows);
}

/// Sorts FIELD=VALUE words into the layer's own fields, and its effect's parameters.
Json layerFromWords(const Control& control, const std::string& effect, const Words& words) {
    const Descriptor declared = declarationOf(control, effect);
    const Words texts{"id", "preset", "blend"};
    const Words others{"place", "opacity", "visible", "pinned"};
    Json layer = Json::object();
    Words settings;
    for (const std::string& word : words) {
        const std::size_t equals = word.find('=');
        const bool prefixed = word.starts_with("layer.");
        const std::string field = word.substr(0, equals).substr(prefixed ? 6 : 0);
        const std::string value = equals == std::string::npos ? "true" : word.substr(equals + 1);
        const bool isParam = !prefixed && declared.findParam(field) != nullptr;
        if (!isParam && std::ranges::count(texts, field) > 0) {
            layer[field] = value;
        } else if (!isParam && field == "filters") {
            layer[field] = Json::array();
            for (const std::string& filter : value.empty() ? Words() : splitAt(value, ',')) {
                layer[field].push_back({{"effect", filter}});
            }
        } else if (!isParam && std::ranges::count(others, field) > 0) {
            try {
                layer[field] =
                    parseJson(field == "place" && !value.starts_with('[') ? "[" + value + "]" : value);
            } catch (const Failure&) {
                layer[field] = value; // the show says what it takes
            }
        } else {
            settings.push_back(word);
        }
    }
    layer["params"] = valuesFor(control, declared, settings);
    return layer;
}

std::string editLayers(const Control& control, const std::string& method, const Json& params) {
    const Json playlist = control.ask("state.get")["playlist"];
    const Json scene = control.ask(method, params);
    if (playlist.is_object() && control.ask("state.get")["playlist"].is_null()) {
        logLine("that ended the playlist " + inQuotes(plainText(playlist["name"])) +
                ", which goes on only beneath pinned layers; `idleglow ctl undo` brings it back");
    }
    return layerTable(control, scene);
}

std::string addLayer(const Control& control, const Words& words) {
    Json layer = layerFromWords(control, words[0], {words.begin() + 1, words.end()});
    layer["effect"] = words[0];
    return editLayers(control, "layers.add", layer);
}

std::string setLayer(const Control& control, const Words& words) {
    const Json layers = control.ask("scene.get").at("layers");
    Words ids;
    for (const Json& each : layers) {
        ids.push_back(each.at("id"));
        for (const Json& filter : each.at("filters")) {
            if (words[0] == ids.back() + "/" + plainText(filter.at("id"))) {
                const Json values = valuesFor(control, declarationOf(control, filter.at("effect")),
                                              {words.begin() + 1, words.end()});
                return control.tell("params.set", {{"layer", words[0]}, {"values", values}});
            }
        }
    }
    Json layer = layerFromWords(control, layers[indexOfName("layer", words[0], ids)].at("effect"),
                                {words.begin() + 1, words.end()});
    layer["id"] = words[0];
    return editLayers(control, "layers.update", layer);
}

/// The show may be on another machine, so the files that a scene file names are uploaded.
void uploadFilesOf(const Control& control, EffectSpec& spec, const Path& base) {
    if (spec.effect.empty()) {
        return;
    }
    const Descriptor declared =
        spec.place.field("effect").reading([&] { return declarationOf(control, spec.effect); });
    Json params = *spec.params;
    for (const Param& param : declared.params) {
        if (param.type != ParamType::file || !params.contains(param.id) || !params[param.id].is_string()) {
            continue;
        }
        if (const Path file = resolvePath(params[param.id], base);
            !params[param.id].get<std::string>().empty() && isOnDisk(file)) {
            params.update(valuesFor(control, declared, {param.id + "=" + file.string()}));
        }
    }
    spec.params = std::make_shared<const Json>(params);
}

std::string showScene(const Control& control, const Words& words) {
    if (!namesSceneFile(words[0])) {
        return control.tell("scenes.load", {{"name", words[0]}});
    }
    SceneSpec scene = readSceneFile(resolvePath(words[0]));
    for (LayerSpec& layer : scene.layers) {
        uploadFilesOf(control, layer.source, scene.file.parent_path());
        for (EffectSpec& filter : layer.filters) {
            uploadFilesOf(control, filter, scene.file.parent_path());
        }
    }
    Json layers = layersToJson(scene.layers);
    const Json showing = control.ask("scene.get");
    for (const Json& old : showing.at("layers")) {
        if (old.at("pinned") == true && std::ranges::none_of(scene.layers, [&](const LayerSpec& each) {
                return old.at("id") == each.source.id;
            })) {
            layers.push_back(old);
        }
    }
    return control.tell("scene.set", {{"layers", layers}});
}

} // namespace

std::vector<Verb> sceneVerbs() {
    using C = const Control&;
    using W = const Words&;
    return {{"scenes", "", 0, 0, "List the scenes",
             [](C c, W) {
                 return c.tabulate(c.ask("scenes.list"), {"name", "source"});
             }},
            {"scene", "NAME|FILE", 1, 1, "Show one", showScene},
            {"save-scene", "NAME", 1, 1, "Save the layers that are showing",
             [](C c, W w) {
                 return c.tell("scenes.save", {{"name", w[0]}});
             }},
            {"delete-scene", "NAME", 1, 1, "Delete a saved one",
             [](C c, W w) {
                 return c.tell("scenes.delete", {{"name", w[0]}});
             }},
            {"layers", "", 0, 0, "List the layers, bottom first",
             [](C c, W) { return layerTable(c, c.ask("scene.get")); }},
            {"add-layer", "EFFECT [ID=VALUE...]", 1, Verb::any,
             "Add one; also id=, place=X,Y,W,H, opacity=, blend=, filters=A,B, pinned", addLayer},
            {"set-layer", "LAYER ID=VALUE...", 2, Verb::any,
             "Change one likewise, or the values of LAYER/FILTER", setLayer},
            {"remove-layer", "LAYER", 1, 1, "Remove one", [](C c, W w) {
                 return editLayers(c, "layers.remove", {{"id", w[0]}});
             }}};
}

} // namespace glow
