#include "control/last_show.hpp"

namespace glow {
namespace {

constexpr int lastShowFormat = 1;
constexpr std::chrono::seconds saveDelay{1};

} // namespace

LastShow::LastShow(const Path& file, const Theatre& theatre)
    : path_(file), file_(file, lastShowFormat), theatre_(theatre) {
    file_.load([&](const Json& stored) {
        stored_ = {{"effect", stored.at("effect").get<std::string>()},
                   {"params", stored.at("params").get<Json::object_t>()}};
    });
    delay_.setSingleShot(true);
    delay_.callOnTimeout([this] { save(); });
    watch_ = theatre.show.changed.add([this] {
        if (!delay_.isActive()) {
            delay_.start(saveDelay);
        }
    });
}

void LastShow::recall() {
    for (const auto& entry : stored_["params"].items()) {
        if (const EffectPtr effect = theatre_.catalog.find(entry.key())) {
            const Values& usable = theatre_.show.remembered[entry.key()] =
                theatre_.storedValues(effect->descriptor, entry.value(), path_);
            for (const Param& param : effect->descriptor.params) {
                if (param.type == ParamType::file && entry.value().contains(param.id) &&
                    !usable.contains(param.id)) {
                    missingFiles_[entry.key()][param.id] = entry.value()[param.id];
                }
            }
        }
    }
}

LastShow::~LastShow() { save(); }

EffectPtr LastShow::effect() const {
    const EffectPtr effect = theatre_.catalog.find(effectId());
    return effect && theatre_.catalog.obstacle(*effect).empty() ? effect : nullptr;
}

void LastShow::save() {
    try {
        Json now = stored_; // keeps the values of effects that are not installed just now
        if (const EffectPtr showing = theatre_.show.effect()) {
            now["effect"] = showing->descriptor.id;
            for (const auto& [id, values] : theatre_.show.remembered) {
                std::erase_if(missingFiles_[id],
                              [&set = values](const auto& missing) { return set.contains(missing.first); });
                now["params"][id] = valuesToJson(values, FilesAs::paths);
                now["params"][id].update(missingFiles_[id]);
            }
        }
        if (now != stored_) {
            file_.save(now);
            stored_ = now;
        }
    } catch (const std::exception& failure) {
        if (std::exchange(lastProblem_, failure.what()) != failure.what()) {
            logLine("the show will not be remembered: " + lastProblem_);
        }
    }
}

} // namespace glow
