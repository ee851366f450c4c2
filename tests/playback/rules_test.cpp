#include "base/json.hpp"
#include "base/text.hpp"
#include "host/event_loop_clock.hpp"
#include "playback/play_order.hpp"
#include "playback/scheduler.hpp"
#include "store/playlist.hpp"
#include "support/expect.hpp"
#include "support/program.hpp"
#include "support/suite.hpp"

#include <QDateTime>

#include <random>
#include <set>

using namespace glow;

namespace {

int weekMinute(int day, int hour, int minute = 0) { return day * minutesInDay + hour * 60 + minute; }

std::time_t utc(const char* text) { return QDateTime::fromString(text, Qt::ISODate).toSecsSinceEpoch(); }

ScheduleRule randomRule(std::mt19937& random) {
    const auto minute = [&] { return static_cast<int>(random() % 4 == 0 ? 0 : random() % minutesInDay); };
    ScheduleRule rule{1 + random() % 127, minute(), minute(), {random() % 2 == 0}};
    rule.plan.content.preset = random() % 2 == 0 ? "" : "Lights on 2 é";
    rule.plan.brightness = random() % 2 == 0 ? std::nullopt : std::optional(0.25);
    return rule;
}

/// Each change of the power, minute by minute in a time zone, as "HH:MM off" in UTC.
QStringList powerChanges(const char* zone, const char* rule, const char* from, int hours) {
    qputenv("TZ", zone);
    std::time_t now = utc(from);
    Scheduler scheduler({}, eventLoopClock(), [&] { return now; });

    scheduler.configure({ruleFromJson(rule)});
    QStringList changes;
    const Subscription watching = scheduler.changed.add([&](const Plan&) {
        changes << QString::fromStdString(clockText(static_cast<int>(now / 60 % minutesInDay))) +
                       (scheduler.plan().power.value_or(true) ? " on" : " off");
    });
    for (int minute = 0; minute < hours * 60; ++minute) {
        now += 60;
        scheduler.update();
    }
    return changes;
}

constexpr const char* berlin = "CET-1CEST,M3.5.0,M10.5.0/3";

} // namespace

class ScheduleRules : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void aRuleThatCrossesMidnightBelongsToTheDayThatItBegins() {
        const ScheduleRule rule = ruleFromJson("fri,sun 22:00-07:00 off");
        QVERIFY(!rule.covers(weekMinute(4, 3)) && !rule.covers(weekMinute(4, 21, 59)));
        QVERIFY(rule.covers(weekMinute(4, 22)) && rule.covers(weekMinute(5, 6, 59)));
        QVERIFY(!rule.covers(weekMinute(5, 7)) && !rule.covers(weekMinute(5, 23)));
        QVERIFY(rule.covers(weekMinute(0, 0)) && !rule.covers(weekMinute(1, 0)));
    }

    void anyRuleCoversTheMinutesThatWalkingItsDaysWould() {
        std::mt19937 random(7);
        for (int round = 0; round < 60; ++round) {
            const ScheduleRule rule = randomRule(random);
            std::vector<bool> covered(minutesInWeek);
            for (int day = 0; day < 7; ++day) {
                for (int minute = rule.from; rule.days[day];) {
                    covered[(day * minutesInDay + minute) % minutesInWeek] = true;
                    if (++minute % minutesInDay == rule.to) {
                        break;
                    }
                }
            }
            for (int minute = 0; minute < minutesInWeek; ++minute) {
                QVERIFY2(rule.covers(minute) == covered[minute], ruleToText(rule).c_str());
            }
            QVERIFY2(ruleFromJson(ruleToText(rule)) == rule, ruleToText(rule).c_str());
            QVERIFY(scheduleFromJson(scheduleToJson({rule})) == Schedule{rule});
        }
    }

    void theLastRuleToSpeakOfEachThingDecidesIt() {
        const Schedule schedule =
            scheduleFromJson({"off", "weekdays 08:00-22:00 on playlist=day", "20:00-23:00 brightness=0.5",
                              "fri 18:00-22:00 effect=x"});
        QVERIFY(planAt(schedule, weekMinute(5, 12)) == Plan{false});
        QVERIFY(planAt(schedule, weekMinute(0, 21)) == (Plan{true, 0.5, {.playlist = "day"}}));
        QVERIFY(planAt(schedule, weekMinute(4, 19)) == (Plan{true, {}, {"x"}}));
    }

    void rulesReadAsPeopleTypeThem() {
        const ScheduleRule clean = ruleFromJson("mon-fri 07:00-24:00 off");
        for (const char* typed : {"Monday - Friday  7:00 – 0:00 OFF", "weekdays 07:00:00-24:00 power=off",
                                  "mon,tues,wed, thu-fri 7:00-24:00 off"}) {
            QVERIFY2(ruleFromJson(typed) == clean, typed);
        }
        QCOMPARE(ruleToText(ruleFromJson("sat-mon playlist=Late night off")),
                 "mon,sat-sun 00:00-24:00 off playlist=Late night");
    }

    void aWrongRuleSaysWhatItTakes() {
        VERIFY_THROWS(ruleFromJson("mon 25:00-07:00 off"), "from takes a time of day");
        VERIFY_THROWS(ruleFromJson("mnd 10:00-11:00 off"), "unknown day \"mnd\"");
        VERIFY_THROWS(ruleFromJson("mon 10:00-11:00"), "a rule reads as");
        VERIFY_THROWS(ruleFromJson("mon 10:00 off"), "a rule reads as");
        VERIFY_THROWS(ruleFromJson("brightness=2"), "brightness takes a number from 0 to 1");
        VERIFY_THROWS(ruleFromJson("playlst=a"), "did you mean \"playlist\"");
        VERIFY_THROWS(ruleFromJson("playlist=a effect=b"), "either a playlist");
        VERIFY_THROWS(ruleFromJson({{"days", "mon"}}), "needs something to do");
        VERIFY_THROWS(scheduleFromJson(Json(std::vector<std::string>(201, "off"))), "up to 200");
    }

    void whenTheClocksGoBackNothingHappensTwice() {
        QCOMPARE(powerChanges(berlin, "22:00-02:30 off", "2026-10-24T19:00:00Z", 10),
                 QStringList({"20:00 off", "00:30 on"}));
        QCOMPARE(powerChanges(berlin, "02:30-07:00 off", "2026-10-24T19:00:00Z", 12),
                 QStringList({"00:30 off", "06:00 on"}));
        QCOMPARE(powerChanges(berlin, "03:00-04:00 off", "2026-10-24T19:00:00Z", 12),
                 QStringList({"02:00 off", "03:00 on"}));
    }

    void aTimeThatTheClocksSkipComesWithTheSkip() {
        QCOMPARE(powerChanges(berlin, "22:00-02:30 off", "2026-03-28T19:00:00Z", 10),
                 QStringList({"21:00 off", "01:00 on"}));
        QCOMPARE(powerChanges(berlin, "02:30-07:00 off", "2026-03-28T19:00:00Z", 12),
                 QStringList({"01:00 off", "05:00 on"}));
    }

    void aClockThatIsSetOrAZoneThatChangesCountsAtOnce() {
        qputenv("TZ", "UTC0");
        std::time_t now = 0; // a box with no battery boots on a Thursday night
        Scheduler scheduler({}, eventLoopClock(), [&] { return now; });

        scheduler.configure({ruleFromJson("22:00-07:00 off")});
        QVERIFY(scheduler.plan().power == false);
        now = utc("2026-12-25T12:00:00Z");
        QTRY_VERIFY_WITH_TIMEOUT(!scheduler.plan().power, 30'000);
        qputenv("TZ", "NZDT-13");
        scheduler.update();
        QVERIFY(scheduler.plan().power == false);
        QCOMPARE(steadyMinuteOfWeek(now), weekMinute(5, 1));
    }

    void aBrokenScheduleFileIsKept() {
        const testing::Home home;
        const QByteArray broken = "{\"format\": 1, \"rules\": [\"never\"]}";
        Scheduler scheduler(home.write("s.json", broken).toStdString(), eventLoopClock(), [] { return 0; });
        VERIFY_THROWS(scheduler.store({ruleFromJson("off")}), "s.json: rule 1: a rule reads as");
        QVERIFY(scheduler.stored().empty());
        QCOMPARE(home.read("s.json"), broken);
    }
};
IDLEGLOW_SUITE(ScheduleRules)

class PlaylistRules : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void anItemCanBeShortText() {
        const Playlist playlist = playlistFromJson(
            "p", {{"items", {"a", "a@90", "a:Blue sky@1h30m", ":me@home", {{"preset", "x:y"}, {"fade", 0}}}},
                  {"duration", "5 min"}});
        QVERIFY(
            playlist.items ==
            (std::vector<PlaylistItem>{
                {{"a"}}, {{"a"}, 90}, {{"a", "Blue sky"}, 5400}, {{"", "me@home"}}, {{"", "x:y"}, {}, 0}}));
        QCOMPARE(playlist.duration, 300);
        QVERIFY(playlistFromJson("p", playlistToJson(playlist)) == playlist);
    }

    void aWrongPlaylistSaysWhatItTakes() {
        VERIFY_THROWS(playlistFromJson("p", {{"items", Json::array()}}), "items takes a list of 1 to 500");
        VERIFY_THROWS(playlistFromJson("p", {{"items", {"a", "b@soon"}}}),
                      "item 2: duration takes a time from 0.1s");
        VERIFY_THROWS(playlistFromJson("p", {{"items", {""}}}), "needs an effect, a preset or both");
        VERIFY_THROWS(playlistFromJson("p", {{"items", {"a"}}, {"shufle", true}}),
                      "did you mean \"shuffle\"");
    }

    void aLengthOfTimeReadsBackAsItIsWritten() {
        std::mt19937 random(3);
        for (int round = 0; round < 500; ++round) {
            const double seconds = static_cast<double>(random() % 2'000'000) / 4;
            QCOMPARE(parseSeconds(formatSeconds(seconds)).value_or(-1), seconds);
        }
        for (const char* wrong : {"", "m", "5x", "1h30", "-5m", "1..2s"}) {
            QVERIFY2(!parseSeconds(wrong), wrong);
        }
    }

    void aShuffleHasEveryItemOnceALapAndNoneTwiceRunning() {
        std::set<std::vector<std::size_t>> laps;
        for (std::size_t seed = 0; seed < 60; ++seed) {
            const std::size_t count = 2 + seed % 6;
            PlayOrder order(count, true, seed, seed % count);
            QCOMPARE(order.item(), seed % count);
            for (int round = 0; round < 8; ++round) {
                std::vector<std::size_t> lap;
                while (lap.size() < count) {
                    lap.push_back(order.item());
                    order.step(1);
                    QVERIFY(order.item() != lap.back());
                }
                QCOMPARE(std::set(lap.begin(), lap.end()).size(), count);
                laps.insert(lap);
            }
        }
        QVERIFY(laps.size() > 150);
    }
};
IDLEGLOW_SUITE(PlaylistRules)
#include "rules_test.moc"
