#include "store/schedule.hpp"

#include "base/failure.hpp"
#include "base/json.hpp"
#include "base/json_fields.hpp"
#include "base/text.hpp"

#include <QRegularExpression>

#include <algorithm>

namespace glow {
namespace {

std::size_t dayNamed(std::string_view text) {
    constexpr std::array<std::string_view, 7> whole{"monday", "tuesday",  "wednesday", "thursday",
                                                    "friday", "saturday", "sunday"};
    const std::string name = lowerCase(trimmed(text));
    const auto* day =
        std::ranges::find_if(whole, [&](auto each) { return name.size() >= 3 && each.starts_with(name); });
    return day != whole.end() ? day - whole.begin()
                              : indexOfName("day", name, {dayNames.begin(), dayNames.end()});
}

std::bitset<7> daysNamed(const std::string& text) {
    const std::map<std::string, std::string> sets{
        {"daily", "mon-sun"}, {"weekdays", "mon-fri"}, {"weekends", "sat-sun"}, {"weekend", "sat-sun"}};
    std::bitset<7> days;
    for (const std::string& part : splitAt(text, ',')) {
        const auto set = sets.find(lowerCase(trimmed(part)));
        const std::string range = set == sets.end() ? part : set->second;
        const std::size_t dash = range.find('-');
        const std::size_t last = dayNamed(range.substr(dash + 1));
        for (std::size_t day = dayNamed(range.substr(0, dash)); day != last; day = (day + 1) % 7) {
            days.set(day);
        }
        days.set(last);
    }
    return days;
}

std::bitset<7> daysIn(const Json& days) {
    if (days.is_null()) {
        return std::bitset<7>().set();
    }
    const Json list = days.is_array() ? days : Json::array({days});
    if (list.empty() ||
        !std::all_of(list.begin(), list.end(), [](const Json& day) { return day.is_string(); })) {
        throw Failure::invalid(R"(days takes one day at least, as "mon-fri" or ["sat", "sun"])");
    }
    return daysNamed(joined(list.get<std::vector<std::string>>(), ","));
}

int minuteIn(const Json& rule, const char* field) {
    const std::string text = textField(rule, field);
    const auto time = QRegularExpression(QStringLiteral(R"(^\s*([0-9]{1,2}):([0-5][0-9])(:00)?\s*$)"))
                          .match(QString::fromStdString(text));
    const int minute = time.captured(1).toInt() * 60 + time.captured(2).toInt();
    if (!text.empty() && (!time.hasMatch() || minute > minutesInDay)) {
        throw Failure::invalid(std::string(field) + R"( takes a time of day from "00:00" to "24:00", not )" +
                               inQuotes(text));
    }
    return minute % minutesInDay;
}

/// A value runs up to the rule's next keyword, so that a name may have spaces in it.
Json ruleFieldsFrom(const std::string& text) {
    const QString line = QString::fromStdString(text).replace(u'\u2013', u'-').simplified();
    const QRegularExpression action(
        QStringLiteral(R"((?:^| )(?:(on|off)|(\w+)=(.*?))(?= (?:(?:on|off)(?: \w+=|$)|\w+=)|$))"),
        QRegularExpression::CaseInsensitiveOption);
    Json fields = Json::object();
    for (const QRegularExpressionMatch& match : action.globalMatch(line)) {
        const std::string name = match.captured(2).toStdString();
        const std::string value = match.captured(name.empty() ? 1 : 3).toStdString();
        const auto number = name == "brightness" ? parseNumber(value) : std::nullopt;
        fields[name.empty() ? "power" : name] = number ? Json(*number) : Json(value);
    }
    const auto when = QRegularExpression(QStringLiteral(R"(^([^0-9]*?) ?(?:([0-9][^ -]*) ?- ?([^ ]+))?$)"))
                          .match(line.left(action.match(line).capturedStart()));
    if (fields.empty() || !when.hasMatch()) {
        throw Failure::invalid(
            R"(a rule reads as "mon-fri 22:00-07:00 off" or "sat 18:00-23:00 playlist=party", not )" +
            inQuotes(text));
    }
    fields.update(withoutBlanks({{"days", when.captured(1).toStdString()},
                                 {"from", when.captured(2).toStdString()},
                                 {"to", when.captured(3).toStdString()}}));
    return fields;
}

Plan planIn(const Json& rule) {
    const Json& power = fieldOf(rule, "power");
    Plan plan{power.is_string() ? std::optional(indexOfName("power", lowerCase(power.get<std::string>()),
                                                            {"off", "on"}) == 1)
                                : flagField(rule, "power"),
              numberField(rule, "brightness", 0, 1),
              {.effect = textField(rule, "effect"),
               .preset = textField(rule, "preset"),
               .playlist = textField(rule, "playlist"),
               .scene = textField(rule, "scene")}};
    if (plan == Plan()) {
        throw Failure::invalid(
            "a rule needs something to do: power, brightness, effect, preset, scene or playlist");
    }
    if (plan.content.isScene() &&
        !(plan.content.effect + plan.content.preset + plan.content.playlist).empty()) {
        throw Failure::invalid("a rule that shows a scene takes no effect, preset or playlist");
    }
    if (!plan.content.playlist.empty() && !(plan.content.effect + plan.content.preset).empty()) {
        throw Failure::invalid("a rule shows either a playlist, or an effect or a preset");
    }
    return plan;
}

std::string daysText(const std::bitset<7>& days) {
    std::vector<std::string> runs;
    for (std::size_t first = 0, last = 0; first < days.size(); first = last + 1) {
        for (last = first; days[first] && last + 1 < days.size() && days[last + 1];) {
            ++last;
        }
        if (days[first]) {
            runs.push_back(dayNames.at(first) + (last > first ? std::string("-") + dayNames.at(last) : ""));
        }
    }
    return days.all() ? "daily" : joined(runs, ",");
}

} // namespace

bool ScheduleRule::covers(int minuteOfWeek) const {
    const auto today = static_cast<std::size_t>(minuteOfWeek / minutesInDay);
    const int minute = minuteOfWeek % minutesInDay;
    return minute >= from ? days[today] && (minute < to || to <= from)
                          : days[(today + 6) % 7] && minute < to && to <= from;
}

Plan planAt(const Schedule& schedule, int minuteOfWeek) {
    Plan plan;
    for (const ScheduleRule& rule : schedule) {
        if (rule.covers(minuteOfWeek)) {
            plan.power = rule.plan.power ? rule.plan.power : plan.power;
            plan.brightness = rule.plan.brightness ? rule.plan.brightness : plan.brightness;
            plan.content = rule.plan.content.empty() ? plan.content : rule.plan.content;
        }
    }
    return plan;
}

bool overrulesPower(const Schedule& before, int minuteBefore, const Schedule& now, int minuteNow) {
    const std::optional<bool> power = planAt(now, minuteNow).power;
    const auto beganOn = [](const ScheduleRule& rule, int minute) {
        return (minute - rule.from + minutesInWeek) / minutesInDay % 7;
    };
    const auto isNew = [&](const ScheduleRule& rule) {
        const auto isSame = [&](const ScheduleRule& old) {
            return old.plan.power == true && old.from == rule.from && old.to == rule.to &&
                   old.covers(minuteBefore) && beganOn(old, minuteBefore) == beganOn(rule, minuteNow);
        };
        return rule.plan.power == true && rule.covers(minuteNow) && std::ranges::none_of(before, isSame);
    };
    return power != planAt(before, minuteBefore).power || (power == true && std::ranges::any_of(now, isNew));
}

std::vector<std::string> ruleFields() {
    return {"days", "from", "to", "power", "brightness", "effect", "preset", "playlist", "scene"};
}

ScheduleRule ruleFromJson(const Json& json) {
    constexpr std::size_t maxRuleBytes = 2000;
    if (dumpJson(json).size() > maxRuleBytes) {
        throw Failure::invalid("a rule takes 2,000 bytes at most");
    }
    const Json rule = json.is_string() ? ruleFieldsFrom(json) : json;
    checkFields(rule, "a rule", ruleFields());
    return {daysIn(fieldOf(rule, "days")), minuteIn(rule, "from"), minuteIn(rule, "to"), planIn(rule)};
}

Schedule scheduleFromJson(const Json& rules) {
    if (!rules.is_array() || rules.size() > maxScheduleRules) {
        throw Failure::invalid("rules takes a list of up to 200");
    }
    Schedule schedule;
    for (const Json& rule : rules) {
        try {
            schedule.push_back(ruleFromJson(rule));
        } catch (const Failure& failure) {
            throw failure.within("rule " + std::to_string(schedule.size() + 1));
        }
    }
    return schedule;
}

Json scheduleToJson(const Schedule& schedule) {
    Json rules = Json::array();
    for (const auto& [days, from, to, plan] : schedule) {
        Json named = Json::array();
        for (std::size_t day = 0; day < days.size(); ++day) {
            if (days[day]) {
                named.push_back(dayNames.at(day));
            }
        }
        rules.push_back(withoutBlanks({{"days", named},
                                       {"from", clockText(from)},
                                       {"to", clockText(to)},
                                       {"power", plan.power ? Json(*plan.power) : Json()},
                                       {"brightness", plan.brightness ? Json(*plan.brightness) : Json()},
                                       {"effect", plan.content.effect},
                                       {"preset", plan.content.preset},
                                       {"playlist", plan.content.playlist},
                                       {"scene", plan.content.scene}}));
    }
    return rules;
}

std::string ruleToText(const ScheduleRule& rule) {
    const auto& [power, brightness, content] = rule.plan;
    const auto field = [](const std::string& name, const std::string& value) {
        return value.empty() ? "" : " " + name + "=" + value;
    };
    return daysText(rule.days) + " " + clockText(rule.from) + "-" +
           clockText(rule.to == 0 ? minutesInDay : rule.to) + (power ? *power ? " on" : " off" : "") +
           field("brightness", brightness ? formatNumber(*brightness) : "") +
           field("effect", content.effect) + field("preset", content.preset) +
           field("playlist", content.playlist) + field("scene", content.scene);
}

std::string clockText(int minuteOfDay) {
    return QString::asprintf("%02d:%02d", minuteOfDay / 60, minuteOfDay % 60).toStdString();
}

} // namespace glow
