#include "api/app_context.hpp"

#include "api/look_history.hpp"
#include "base/json.hpp"
#include "model/descriptor_json.hpp"
#include "playback/playback.hpp"

#include <cmath>

namespace glow {
namespace {

Json playlistState(const PlaylistPlayer* player) {
    if (player == nullptr) {
        return nullptr;
    }
    return {{"name", player->playlist().name},
            {"index", player->index()},
            {"position", player->position()},
            {"count", player->playlist().items.size()},
            {"duration", numberToJson(player->secondsInAll())},
            {"remaining", std::round(player->secondsLeft() * 10) / 10},
            {"waiting", player->waiting()}};
}

Json slotState(const EffectSlot& slot) {
    return {{"id", slot.id},
            {"effect", slot.effect() ? Json(slot.effect()->descriptor.id) : Json()},
            {"warnings", slot.warnings()}};
}

Json layersState(const Scene& scene) {
    Json list = Json::array();
    for (const LayerPtr& layer : scene.layers()) {
        Json& entry = list.emplace_back(slotState(layer->source()));
        entry.update({{"main", layer == scene.mainLayer()}, {"filters", Json::array()}});
        for (const SlotPtr& filter : layer->filters()) {
            entry["filters"].push_back(slotState(*filter));
        }
    }
    return list;
}

} // namespace

Json AppContext::state() const {
    const EffectPtr effect = mainSlot().effect();
    const std::string inUse = resolver.presetInUse.name(resolver, mainSlot());
    Json json{{"revision", output.revision()},
              {"effect", effect ? Json(effect->descriptor.id) : Json()},
              {"look", mainSlot().look()},
              {"preset", inUse.empty() ? Json() : Json(inUse)},
              {"warnings", mainSlot().warnings()},
              {"params", valuesToJson(mainSlot().values())},
              {"follows", followsToJson(mainSlot().follows())},
              {"playlist", playback != nullptr ? playlistState(playback->player()) : Json()},
              {"paused", output.paused()},
              {"power", output.powered()},
              {"brightness", output.mixer.brightness()},
              {"flash_limit", output.mixer.flashLimit()},
              {"size", {output.format().pixels.width, output.format().pixels.height}},
              {"progress", nullptr},
              {"can_undo", history != nullptr && history->canUndo()},
              {"scene", output.scene.name().empty() ? Json() : Json(output.scene.name())},
              {"layers", layersState(output.scene)}};
    if (output.scene.layers().size() > 1) {
        json["controls"] = controlsToJson(output.scene.controls());
    }
    if (const auto& progress = output.overlay().progress) {
        json["progress"] = {{"what", progress->what},
                            {"fraction", progress->fraction < 0 ? Json() : Json(progress->fraction)}};
    }
    return json;
}

FileResolver AppContext::filesFor(const Session& session, const Values& shown) const {
    if (session.link == Session::Link::local) {
        return resolver.localFiles(session.base);
    }
    if (session.role != Role::owner) {
        return
            [](const std::string&) -> FileRef { throw Failure::forbidden("only the owner may pick a file"); };
    }
    return [&files = media, shown](const std::string& id) {
        for (const auto& [param, value] : shown) { // a client may send back the state that it was given
            if (const auto* file = std::get_if<FileRef>(&value);
                file != nullptr && !file->media && !id.empty() &&
                (file->path == id || (file->name == id && !files.has(id)))) {
                return *file;
            }
        }
        return files.find(id);
    };
}

EffectPtr showingIn(const EffectSlot& slot) {
    if (EffectPtr effect = slot.effect()) {
        return effect;
    }
    throw Failure::effect(slot.selecting()
                              ? "the first effect is still loading; wait for it, or select another"
                              : "no effect is showing; select one first");
}

} // namespace glow
