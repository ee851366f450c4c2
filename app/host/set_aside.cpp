#include "host/set_aside.hpp"

#include "base/failure.hpp"
#include "base/json.hpp"
#include "base/text.hpp"

#include <algorithm>
#include <cmath>
#include <ctime>

namespace glow {
namespace {

constexpr int setAsideFormat = 2;
constexpr std::size_t failuresAllowed = 5;
constexpr std::chrono::minutes failureWindow{1};
constexpr std::chrono::seconds firstTimeAside{30};
constexpr std::chrono::seconds longestTimeAside{1800};
constexpr std::chrono::minutes failingAgainWindow{5};

} // namespace

SetAside::SetAside(Path file, Time now) : file_(std::move(file)) {
    try {
        const auto stored = file_.empty() ? std::nullopt : readStored(file_, setAsideFormat);
        for (const Json& entry : stored ? stored->at("effects") : Json::array()) {
            Record record{.stamp = entry.at("stamp"),
                          .reason = printable(entry.at("reason").get<std::string>())};
            const double left = entry.value("until", 0.0) - static_cast<double>(std::time(nullptr));
            if (left > 0 && left <= longestTimeAside.count()) { // the clock may have been set back
                record.until = now + std::chrono::seconds(std::lround(left));
                records_[entry.at("id")] = record;
            }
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

bool SetAside::noteFailure(const Effect& effect, const RunnerFailure& failure, Time now) {
    Record& record = records_[effect.descriptor.id];
    if (record.stamp != effect.plugin->stamp) {
        record = {effect.plugin->stamp};
    }
    if (!record.reason.empty()) {
        return true;
    }
    std::erase_if(record.failures, [&](Time then) { return now - then > failureWindow; });
    record.failures.insert(record.failures.end(), failure.cause == RunnerFailure::Cause::timeout ? 2 : 1,
                           now);
    const bool failedAgain = record.duration.count() > 0 && now < record.until + failingAgainWindow;
    if (failedAgain || record.failures.size() >= failuresAllowed) {
        record.reason = failure.reason;
        record.duration = failedAgain ? std::min(2 * record.duration, longestTimeAside) : firstTimeAside;
        record.until = now + record.duration;
        save(now);
    }
    return !record.reason.empty();
}

bool SetAside::expire(Time now) {
    bool any = false;
    for (auto& [id, record] : records_) {
        if (!record.reason.empty() && now >= record.until) {
            record.reason.clear();
            any = true;
        }
    }
    return any;
}

bool SetAside::clear(const Effect& effect, Time now) {
    const bool was = !reason(effect).empty();
    records_.erase(effect.descriptor.id);
    if (was) {
        save(now);
    }
    return was;
}

bool SetAside::clearAll(Time now) {
    const bool any = !empty();
    records_.clear();
    if (any) {
        save(now);
    }
    return any;
}

bool SetAside::empty() const {
    return std::ranges::all_of(records_, [](const auto& entry) { return entry.second.reason.empty(); });
}

std::string SetAside::reason(const Effect& effect) const {
    const auto found = records_.find(effect.descriptor.id);
    return found != records_.end() && found->second.stamp == effect.plugin->stamp ? found->second.reason : "";
}

void SetAside::save(Time now) const {
    Json effects = Json::array();
    for (const auto& [id, record] : records_) {
        if (!record.reason.empty()) {
            const auto left = std::chrono::duration_cast<std::chrono::seconds>(record.until - now);
            effects.push_back({{"id", id},
                               {"stamp", record.stamp},
                               {"reason", record.reason},
                               {"until", std::time(nullptr) + left.count()}});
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
