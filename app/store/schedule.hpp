// What the show does at which times of the week.
#pragma once

#include "base/json_fwd.hpp"
#include "store/content_ref.hpp"

#include <array>
#include <bitset>
#include <optional>
#include <string>
#include <vector>

namespace glow {

constexpr std::array<const char*, 7> dayNames{"mon", "tue", "wed", "thu", "fri", "sat", "sun"};
constexpr int minutesInDay = 24 * 60;
constexpr int minutesInWeek = 7 * minutesInDay;

/// What is empty is left as it usually is.
struct Plan {
    std::optional<bool> power;
    std::optional<double> brightness;
    ContentRef content;
    bool operator==(const Plan&) const = default;
};

struct ScheduleRule {
    std::bitset<7> days; ///< on which it begins, from Monday
    int from = 0;        ///< minutes after midnight
    int to = 0;          ///< on the next day, unless it is after `from`
    Plan plan;

    /// The minute counts from the start of Monday.
    bool covers(int minuteOfWeek) const;
    bool operator==(const ScheduleRule&) const = default;
};

using Schedule = std::vector<ScheduleRule>;
constexpr std::size_t maxScheduleRules = 200;

/// The power, the brightness and the content each come from the last rule that covers the minute and sets
/// it.
Plan planAt(const Schedule& schedule, int minuteOfWeek);

/// Whether the schedule overrides the owner's power setting between two moments: if its own setting changes,
/// or if a rule that says "on" has begun.
bool overrulesPower(const Schedule& before, int minuteBefore, const Schedule& now, int minuteNow);

/// From `{days?, from?, to?, power?, brightness?, effect?, preset?, playlist?, scene?}`, or from text such as
/// "mon-fri 22:00-07:00 off". Throws what is wrong.
ScheduleRule ruleFromJson(const Json& json);
Schedule scheduleFromJson(const Json& rules);
std::vector<std::string> ruleFields();
Json scheduleToJson(const Schedule& schedule);

/// As ruleFromJson() takes it.
std::string ruleToText(const ScheduleRule& rule);
/// As "07:30".
std::string clockText(int minuteOfDay);

} // namespace glow
