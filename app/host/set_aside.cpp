#include "host/set_aside.hpp"

#include "model/failure.hpp"
#include "model/json.hpp"
#include "model/text.hpp"

namespace glow {
namespace {

constexpr int setAsideFormat = 1;
constexpr std::size_t strikesAllowed = 5;
constexpr std::chrono::minutes strikeLife{1};

} // namespace

SetAside::SetAside(Path file) : file_(std::move(file)) {
    try {
        const auto stored = file_.empty() ? std::nullopt : readStored(file_, setAsideFormat);
        for (const Json& entry : stored ? stored->at("effects") : Json::array()) {
            records_[entry.at("id")] = {entry.at("stamp"), printable(entry.at("reason").get<std::string>())};
        }
    } catch (const Failure& failure) {
        logLine(failure.what());
        file_.clear(); // and so it is left as it is
    } catch (const Json::exception&) {
        logLine(file_.string() +
                ": it is not a list of effects that were set aside; delete it to start anew");
        file_.clear();
    }
}

bool SetAside::noteFailure(const Effect& effect, const std::string& reason, bool hung,
                           std::chrono::steady_clock::time_point now) {
    Record& record = records_[effect.descriptor.id];
    if (record.stamp != effect.plugin->stamp) {
        record = {effect.plugin->stamp};
    }
    std::erase_if(record.strikes, [&](auto then) { return now - then > strikeLife; });
    record.strikes.insert(record.strikes.end(), hung ? 2 : 1, now);
    if (record.strikes.size() >= strikesAllowed) {
        record.reason = reason;
        save();
    }
    return !record.reason.empty();
}

bool SetAside::forgive(const Effect& effect) {
    const bool was = !reason(effect).empty();
    records_.erase(effect.descriptor.id);
    if (was) {
        save();
    }
    return was;
}

std::string SetAside::reason(const Effect& effect) const {
    const auto found = records_.find(effect.descriptor.id);
    return found != records_.end() && found->second.stamp == effect.plugin->stamp ? found->second.reason : "";
}

void SetAside::save() const {
    Json effects = Json::array();
    for (const auto& [id, record] : records_) {
        if (!record.reason.empty()) {
            effects.push_back({{"id", id}, {"stamp", record.stamp}, {"reason", record.reason}});
        }
    }
    try {
        if (!file_.empty()) {
            writeStored(file_, setAsideFormat, {{"effects", effects}});
        }
    } catch (const Failure& failure) {
        logLine(failure.what());
    }
}

} // namespace glow
