#include "playback/scheduler.hpp"

#include "base/failure.hpp"
#include "base/json.hpp"
#include "base/json_fields.hpp"
#include "store/content_format.hpp"

#include <set>

namespace glow {
namespace {

std::time_t utcOffsetAt(std::time_t time) {
    std::tm local{};
    return ::localtime_r(&time, &local) == nullptr ? 0 : local.tm_gmtoff;
}

} // namespace

int steadyMinuteOfWeek(std::time_t time) {
    constexpr std::time_t longestRepeat = 3 * 3600;
    constexpr std::time_t firstMonday = 4 * minutesInDay; // 1970 began on a Thursday
    ::tzset();
    std::time_t local = time + utcOffsetAt(time);
    if (const std::time_t earlier = utcOffsetAt(time - longestRepeat); earlier > utcOffsetAt(time)) {
        std::time_t before = time - longestRepeat;
        for (std::time_t after = time; after - before > 1;) {
            const std::time_t middle = before + (after - before) / 2;
            (utcOffsetAt(middle) == earlier ? before : after) = middle;
        }
        local = std::max(local, before + earlier);
    }
    return static_cast<int>(((local / 60 - firstMonday) % minutesInWeek + minutesInWeek) % minutesInWeek);
}

Scheduler::Scheduler(const Path& file, Clock& clock, WallClock wallClock)
    : wallClock_(std::move(wallClock)), timer_(clock.makeTimer([this] { update(); })) {
    if (!file.empty()) {
        file_.emplace(file, contentFormat);
        file_->load([&](const Json& stored) {
            try {
                stored_ = scheduleFromJson(fieldOf(stored, "rules"));
            } catch (const Failure& failure) {
                throw failure.within(file);
            }
        });
    }
}

void Scheduler::configure(const Schedule& rules) {
    configured_ = rules;
    update();
}

void Scheduler::store(const Schedule& rules) {
    if (file_) {
        file_->save(withContentFormat({{"rules", scheduleToJson(rules)}}));
    }
    stored_ = rules;
    update();
}

bool Scheduler::overruledPowerSince(std::time_t then) const {
    std::set<int> edges;
    for (const ScheduleRule& rule : all_) {
        edges.insert({rule.from, rule.to % minutesInDay});
    }
    const int first = steadyMinuteOfWeek(then);
    for (int passed = 1; passed <= std::min<std::time_t>(now() / 60 - then / 60, minutesInWeek); ++passed) {
        const int minute = (first + passed) % minutesInWeek;
        if (edges.contains(minute % minutesInDay) &&
            overrulesPower(all_, (minute + minutesInWeek - 1) % minutesInWeek, all_, minute)) {
            return true;
        }
    }
    return false;
}

void Scheduler::update() {
    Schedule all = stored_;
    all.insert(all.end(), configured_.begin(), configured_.end());
    if (!all.empty()) {
        timer_->start(std::chrono::seconds(1));
    }
    const int minute = steadyMinuteOfWeek(now());
    const bool overruled = overrulesPower(all_, minute_, all, minute);
    all_ = std::move(all);
    minute_ = minute;
    const Plan before = std::exchange(plan_, planAt(all_, minute));
    if (overruled) {
        powerOverruled.notify();
    }
    if (before != plan_) {
        changed.notify(before);
    }
}

} // namespace glow
