#include "api/effect_stores.hpp"

#include "base/text.hpp"
#include "model/descriptor.hpp"

#include <idleglow/store.h>

namespace glow {
namespace {

constexpr std::chrono::seconds flushDelay{2};

} // namespace

EffectStores::EffectStores(CommandTable& table, Path folder) : table_(table), folder_(std::move(folder)) {
    flushing_.setSingleShot(true);
    flushing_.callOnTimeout([this] {
        flush();
        table_.events.notify("stores.changed");
    });
    table.add({"stores.list",
               Role::owner,
               "Lists the effects that have stored something, such as high scores.",
               {},
               {"string[]"},
               atOnce([this](const Call&) { return toJson(); }),
               alsoBroker});
    table.add({"stores.clear",
               Role::owner,
               "Empties an effect's store.",
               {Argument::text("effect", "From `stores.list`.")},
               {"string[]"},
               atOnce([this](const Call& call) {
                   const std::vector<std::string> ids = toJson();
                   const std::string builtIn = std::string(builtInPrefix) + call.text("effect");
                   const bool plain = std::ranges::count(ids, call.text("effect")) == 0 &&
                                      std::ranges::count(ids, builtIn) > 0;
                   of(ids.at(indexOfName("store", plain ? builtIn : call.text("effect"), ids)))->text.clear();
                   flush();
                   table_.events.notify("stores.changed");
                   return toJson();
               }),
               alsoBroker});
}

std::shared_ptr<StoredText> EffectStores::of(const std::string& effect) {
    const auto [place, added] =
        entries_.try_emplace(effect, Entry{.file = {folder_ / (effect + ".json"), 1}});
    Entry& entry = place->second;
    if (added) {
        entry.file.load([&](const Json& stored) {
            const std::string text = stored.at("text");
            entry.shared->text = entry.written = text.size() <= IG_MAX_STORE_BYTES ? text : "";
        });
        entry.changed = entry.shared->changed.add([this] {
            if (!flushing_.isActive()) {
                flushing_.start(flushDelay);
            }
        });
    }
    return entry.shared;
}

void EffectStores::flush() {
    for (auto& [effect, entry] : entries_) {
        try {
            if (entry.written != entry.shared->text) {
                entry.file.save({{"text", entry.shared->text}});
                entry.written = entry.shared->text;
            }
        } catch (const std::exception& failure) {
            logLine(effect + "'s store is not saved: " + failure.what());
        }
    }
}

Json EffectStores::toJson() {
    for (const Path& file : filesIn(folder_)) {
        if (file.extension() == ".json" && isEffectId(file.stem().native())) {
            of(file.stem());
        }
    }
    Json ids = Json::array();
    for (const auto& [effect, entry] : entries_) {
        if (!entry.shared->text.empty()) {
            ids.push_back(effect);
        }
    }
    return ids;
}

} // namespace glow
