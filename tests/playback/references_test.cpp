#include "headless.hpp"

#include "support/expect.hpp"
#include "support/suite.hpp"

#include <QTest>

using testing::eventually;
using testing::Headless;
using testing::Home;

namespace {

QJsonValue namedIn(const testing::Response& list, const QString& name) {
    for (const auto& each : list.result.toArray()) {
        if (each.toObject()["name"] == name) {
            return each;
        }
    }
    return {};
}

} // namespace

class ReferringByName : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aDeletedPlaylistsRuleIsMarkedAndStillEnds() {
        const Home home;
        Headless live(home, {"test-card"});
        live.owner.call("playlists.save", {{"name", "Foyer"}, {"items", QJsonArray{"test-card-2"}}});
        live.setRules({"playlist=Foyer"});
        QVERIFY(eventually([&] { return live.state("effect") == "test-card-2"; }));
        QCOMPARE(live.owner.call("uses.list", {{"playlist", "Foyer"}}).result[0]["kind"], "schedule");
        live.owner.call("playlists.delete", {{"name", "Foyer"}});
        QCOMPARE(live.owner.call("schedule.get")["broken"]["rules"][0]["reason"],
                 "The playlist \"Foyer\" was deleted.");
        QCOMPARE(live.setRules({"playlist=Foyer", "brightness=0.5"}).error, 0);
        live.setRules({});
        QVERIFY(eventually([&] { return live.state("effect") == "test-card"; }));
    }

    void aDeletedPresetsItemIsMarkedAndBlocksNoSave() {
        const Home home;
        Headless live(home, {"test-card"});
        live.owner.call("presets.save", {{"name", "Blue"}});
        live.play({"test-card", "test-card:Blue"});
        QCOMPARE(
            live.owner.call("uses.list", {{"effect", "test-card"}, {"preset", "Blue"}}).result[0]["name"],
            "p");
        live.owner.call("presets.delete", {{"name", "Blue"}});
        QCOMPARE(namedIn(live.owner.call("playlists.list"), "p")["broken"],
                 (QJsonArray{QJsonObject{{"index", 1}, {"reason", "The preset \"Blue\" was deleted."}}}));
        QCOMPARE(live.play({"test-card:Blue", "test-card-2"}).error, 0);
        VERIFY_HAS(live.play({"test-card:Green"}).message, "item 1: unknown preset");
    }

    void aPlaylistUsesTheFiltersOfItsItems() {
        const Home home;
        Headless live(home, {"test-card"});
        const QJsonObject item{{"effect", "test-card"}, {"filter", "ig-kaleidoscope"}};
        QCOMPARE(live.owner.call("playlists.save", {{"name", "Folded"}, {"items", QJsonArray{item}}}).error,
                 0);
        QCOMPARE(live.owner.call("uses.list", {{"effect", "ig-kaleidoscope"}}).result[0]["name"], "Folded");
    }

    void aRenamedPlaylistPlaysOnAndIsFoundEverywhere() {
        const Home home;
        {
            Headless live(home, {"test-card"});
            live.play({"test-card-2", "test-card"}, {{"duration", 3600}});
            live.owner.call("saver.use");
            live.owner.call("effect.select", {{"id", "doom-fire"}});
            live.setRules({"playlist=p"});
            QVERIFY(eventually([&] { return live.state("playlist")["name"] == "p"; }));
            const QJsonValue runner = live.owner.call("stats.get")["runner_pid"];

            QCOMPARE(live.owner.call("playlists.rename", {{"name", "p"}, {"to", "Foyer"}}).error, 0);
            QCOMPARE(live.state("playlist")["name"], "Foyer");
            QCOMPARE(live.owner.call("params.reset").error, 0); // after any selection under way
            QCOMPARE(live.owner.call("stats.get")["runner_pid"], runner);
            QCOMPARE(live.owner.call("schedule.get")["rules"][0]["playlist"], "Foyer");
            VERIFY_HAS(home.read(".local/state/idleglow/saver.json"), "\"playlist\": \"Foyer\"");
            live.setRules({});
            QVERIFY(eventually([&] { return live.state("effect") == "doom-fire"; }));
        }
        home.write(testing::configFile, "[run]\nplaylist = 'p'\n");
        QCOMPARE(Headless(home).state("playlist")["name"], "Foyer");
    }

    void aRenamedPresetIsRenamedInPlaylistsAndRules() {
        const Home home;
        Headless live(home, {"test-card", "--set", "level=0.25"});
        live.owner.call("presets.save", {{"name", "Low"}});
        live.owner.call("presets.save", {{"name", "Other"}});
        live.play({"test-card:Low"}, {{"duration", 3600}});
        live.setRules({"sun 03:00-03:01 effect=test-card preset=Low"});
        VERIFY_HAS(live.owner.call("presets.rename", {{"name", "Low"}, {"to", "Other"}}).message, "already");
        live.owner.call("presets.rename", {{"name", "Low"}, {"to", "Dim"}});
        QCOMPARE(namedIn(live.owner.call("playlists.list"), "p")["items"][0]["preset"], "Dim");
        QCOMPARE(live.owner.call("schedule.get")["rules"][0]["preset"], "Dim");
        QCOMPARE(live.state("playlist")["name"], "p");
        QCOMPARE(live.owner.call("presets.load", {{"name", "Low"}})["preset"], "Dim");
    }

    void takingOutTheItemThatIsShowingLetsItFinish() {
        const Home home;
        Headless live(home, {"test-card"});
        live.play({"test-card-2@1h", "test-card"});
        const QJsonValue runner = live.owner.call("stats.get")["runner_pid"];
        live.owner.call("playlists.save", {{"name", "p"}, {"items", QJsonArray{"test-card"}}});
        QCOMPARE(live.owner.call("stats.get")["runner_pid"], runner);
        QVERIFY(live.state("playlist")["remaining"].toDouble() > 3000);
        QCOMPARE(live.owner.call("effect.next")["effect"], "test-card");
    }

    void aShuffledPlaylistCountsUpwards() {
        const Home home;
        Headless live(home, {"test-card", "--seed", "3"});
        live.play({"test-card", "test-card-2", "test-card:Bright", "test-card-2:Coarse"},
                  {{"shuffle", true}});
        for (const int position : {1, 2, 3, 0}) {
            QCOMPARE(live.owner.call("effect.next")["playlist"]["position"], position);
        }
    }
};

IDLEGLOW_SUITE(ReferringByName)

class MeantFor : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aChangeForAnotherEffectOrLookIsRefused() {
        const Home home;
        Headless live(home, {"test-card"});
        const QJsonValue look = live.state("look");
        live.owner.call("effect.select", {{"id", "test-card-2"}, {"params", QJsonObject{{"level", 0.9}}}});
        const QJsonObject level{{"level", 0}};
        QCOMPARE(live.owner.call("params.reset", {{"for_look", look}}).error, -32006);
        QCOMPARE(live.owner.call("presets.save", {{"name", "x"}, {"for_look", look}}).error, -32006);
        QCOMPARE(live.owner.call("params.set", {{"values", level}, {"for_effect", "test-card"}}).error,
                 -32006);
        QCOMPARE(live.state("params")["level"], 0.9);
        const QJsonValue second = live.state("look");
        live.owner.call("presets.load", {{"name", "Bright"}});
        QCOMPARE(live.owner.call("params.reset", {{"for_look", second}}).error, -32006);
        QCOMPARE(live.owner.call("params.reset", {{"for_look", live.state("look")}}).error, 0);
    }

    void aSaveOverWhatAnotherPhoneChangedIsRefused() {
        const Home home;
        Headless live(home, {"test-card"});
        testing::Client other(live.show);
        const auto savePlaylist = [](testing::Client& phone, const char* item, const QJsonValue& version) {
            return phone.call("playlists.save",
                              {{"name", "p"}, {"items", QJsonArray{item}}, {"for_version", version}});
        };
        const QJsonValue first = namedIn(savePlaylist(live.owner, "test-card", ""), "p")["version"];
        QCOMPARE(savePlaylist(other, "test-card-2", "").error, -32006);
        QCOMPARE(savePlaylist(other, "test-card-2", first).error, 0);
        QCOMPARE(savePlaylist(live.owner, "doom-fire", first).error, -32006);
        QCOMPARE(live.owner.call("playlists.delete", {{"name", "p"}, {"for_version", first}}).error, -32006);

        const QJsonValue preset = namedIn(live.owner.call("presets.save", {{"name", "x"}}), "x")["version"];
        other.call("presets.save", {{"name", "x"}});
        QCOMPARE(live.owner.call("presets.delete", {{"name", "x"}, {"for_version", preset}}).error, -32006);

        const QJsonValue rules = live.owner.call("schedule.get")["version"];
        other.call("schedule.set", {{"rules", QJsonArray{"brightness=0.5"}}});
        QCOMPARE(live.owner.call("schedule.set", {{"rules", QJsonArray()}, {"for_version", rules}}).error,
                 -32006);
    }
};

IDLEGLOW_SUITE(MeantFor)
#include "references_test.moc"
