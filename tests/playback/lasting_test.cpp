#include "headless.hpp"

#include "support/expect.hpp"
#include "support/suite.hpp"

#include <QTest>

using testing::Headless;
using testing::Home;

class LastingSettings : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aShippedPresetLeavesTheOwnersTextAndASavedOneResetsIt() {
        const Home home;
        home.write(".local/share/idleglow/presets/mine.json", R"({"format": 1, "effect": "test-card"})");
        Headless live(home, {"test-card", "--set", "text=Open late", "--set", "rows=9"});
        const auto shipped = live.owner.call("presets.load", {{"name", "Bright"}});
        QCOMPARE(shipped["params"]["text"], "Open late");
        QCOMPARE(shipped["params"]["rows"], 0);
        QCOMPARE(shipped["preset"], "Bright");
        QCOMPARE(live.owner.call("presets.load", {{"name", "mine"}})["params"]["text"], "");
    }

    void aShippedSceneTakesThePlaceOfAModel() {
        const Home home;
        const QString model = home.write("one.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
        Headless live(home, {model});
        QCOMPARE(live.owner.call("presets.load", {{"name", "marbles"}})["params"]["model"], "");
    }

    void theShowKnowsWhichPresetIsOnAcrossARestart() {
        const Home home;
        {
            Headless live(home, {"test-card", "--set", "level=0.25"});
            QVERIFY(live.state("preset").isNull());
            live.owner.call("presets.save", {{"name", "Low"}});
        }
        Headless live(home);
        QCOMPARE(live.state("preset"), "Low");
        QVERIFY(live.owner.call("params.set", {{"values", QJsonObject{{"rows", 3}}}})["preset"].isNull());
    }

    void whatTheOwnerSetAboutSharingOutlastsARestartUntilItIsTurnedOff() {
        const Home home;
        QString ticket;
        {
            Headless live(home);
            live.owner.call("remote.open", {{"keep", true}});
            live.owner.call("guests.allow", {{"params", true}});
            live.owner.call("guests.show", {{"corner", "top-left"}});
            const QString invitation = live.owner.call("guests.invite")["token"].toString();
            ticket = testing::Client(live.show.port(), invitation).hello["token"].toString();
        }
        {
            Headless live(home);
            const auto sharing = live.owner.call("guests.list");
            QCOMPARE(sharing["network"], "kept");
            QCOMPARE(sharing["corner"], "top-left");
            QCOMPARE(sharing["rights"], QJsonArray{"params"});
            QCOMPARE(testing::Client(live.show.port(), ticket).hello["role"], "guest");
            QCOMPARE(live.owner.call("remote.close")["lan"], false);
            QCOMPARE(testing::Client(live.show).hello["role"], "owner");
        }
        QCOMPARE(Headless(home).owner.call("guests.list")["network"], "closed");
    }

    void pairingOpensTheNetworkForOneRunAndALostConfigNever() {
        const Home home;
        const auto network = [&] { return Headless(home, {"--kiosk"}).owner.call("guests.list")["network"]; };
        Headless(home, {"--kiosk"}).owner.call("pair.start", {{"lan", true}});
        QCOMPARE(network(), "closed");
        Headless(home, {"--kiosk"}).owner.call("remote.open", {{"keep", true}});
        home.write(testing::configFile, "[kiosk");
        QCOMPARE(network(), "closed");
        home.write(testing::configFile, "[kiosk]");
        QCOMPARE(network(), "kept");
    }

    void onlyAKioskRemembersAManualOffOrOn() {
        const Home home;
        Headless(home).owner.call("display.set", {{"power", false}});
        QCOMPARE(Headless(home).state("power"), true);
        Headless(home, {"--kiosk"}).owner.call("display.set", {{"power", false}});
        QCOMPARE(Headless(home, {"--kiosk"}).state("power"), false);
        Headless(home, {"--kiosk", "--schedule", "off"}).owner.call("display.set", {{"power", true}});
        QCOMPARE(Headless(home, {"--kiosk", "--schedule", "off"}).state("power"), true);
    }

    void aNudgeOfTheBrightnessEndsWithTheDimmingRule() {
        const Home home;
        Headless live(home, {"test-card"});
        live.owner.call("display.set", {{"brightness", 0.9}});
        live.setRules({"brightness=0.3"});
        QCOMPARE(live.owner.call("display.set", {{"brightness", 0.35}})["brightness"], 0.35);
        live.setRules({});
        QCOMPARE(live.state("brightness"), 0.9);
    }

    void aRuleThatSaysOnEndsAManualOff() {
        const Home home;
        Headless live(home, {"test-card"});
        live.owner.call("display.set", {{"power", false}});
        live.setRules({"brightness=0.5"});
        QCOMPARE(live.state("power"), false);
        live.setRules({"on"});
        QCOMPARE(live.state("power"), true);
    }
};

IDLEGLOW_SUITE(LastingSettings)
#include "lasting_test.moc"
