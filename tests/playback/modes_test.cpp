#include "headless.hpp"
#include "support/expect.hpp"
#include "support/suite.hpp"

#include <QTcpServer>

using testing::eventually;
using testing::Headless;
using testing::Home;

class Modes : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void aKioskResumesItsOwnShowAfterAPowerCut() {
        const Home home;
        {
            Headless live(home, {"--kiosk"});
            live.owner.call("display.set", {{"brightness", 0.4}});
            live.play({"test-card", "test-card-2"}, {{"duration", 3600}});
            live.owner.call("effect.next");
            QVERIFY(eventually(
                [&] { return home.read(".local/state/idleglow/last-kiosk.json").contains("\"item\": 1"); }));
            live.show.process.kill();
        }
        QCOMPARE(Headless(home).state("effect"), "doom-fire");
        Headless live(home, {"--kiosk"});
        QCOMPARE(live.state("effect"), "test-card-2");
        QCOMPARE(live.state("playlist")["name"], "p");
        QCOMPARE(live.state("brightness"), 0.4);
    }

    void aFlagBeatsKioskWhichBeatsRunWhichBeatsWhatIsRemembered() {
        const Home home;
        Headless(home, {"--kiosk"}).owner.call("display.set", {{"brightness", 0.1}});
        home.write(testing::configFile,
                   "[run]\nkiosk = true\nbrightness = 0.2\neffect = \"doom-fire\"\nset = { rows = 100 }\n"
                   "[kiosk]\neffect = \"test-card\"\n");
        {
            Headless live(home);
            QCOMPARE(live.state("effect"), "test-card");
            QCOMPARE(live.state("params")["rows"], 0);
            QCOMPARE(live.state("brightness"), 0.2);
        }
        QCOMPARE(Headless(home, {"test-card-2"}).state("effect"), "test-card-2");
    }

    void noPartOfABrokenConfigIsUsed_data() {
        QTest::addColumn<QByteArray>("from");
        QTest::addColumn<QByteArray>("to");
        QTest::addColumn<QString>("message");
        QTest::newRow("not TOML") << QByteArray("tls = true") << QByteArray("tls = True")
                                  << "config.toml, line 3: ";
        QTest::newRow("an open heading") << QByteArray("[kiosk]") << QByteArray("[kiosk") << "line 1: ";
        QTest::newRow("a wrong key") << QByteArray("tls") << QByteArray("tsl")
                                     << "line 3: unknown key \"tsl\"";
        QTest::newRow("a wrong rule")
            << QByteArray("'off'") << QByteArray("'off', 'soon'") << "line 5: schedule has a wrong rule";
    }

    void noPartOfABrokenConfigIsUsed() {
        QFETCH(const QByteArray, from);
        QFETCH(const QByteArray, to);
        QFETCH(const QString, message);
        const Home home;
        const QByteArray good = "[kiosk]\neffect = 'test-card'\ntls = true\nfps = 5\nschedule = ['off']\n";
        const QByteArray broken = QByteArray(good).replace(from, to) + "brightness = 0.5\n";
        const auto problems = [](Headless& live) {
            return live.owner.call("problems.list").result.toArray();
        };
        const auto saysSo = [&](Headless& live, const QString& substitute) {
            for (const QString& said : {problems(live).at(0)["details"].toString(), live.show.log(),
                                        QString(home.run({"doctor", "--json"}).out).replace("\\\"", "\"")}) {
                VERIFY_HAS(said, message);
                VERIFY_HAS(said, substitute);
            }
        };
        home.write(testing::configFile, broken);
        {
            Headless live(home, {"--kiosk"});
            QCOMPARE(live.state("effect"), "doom-fire");
            QCOMPARE(live.state("brightness"), 1);
            saysSo(live, "the defaults");
        }
        home.write(testing::configFile, good);
        QCOMPARE(Headless(home, {"--kiosk"}).state("power"), false);
        home.write(testing::configFile, broken);
        Headless live(home, {"--kiosk"});
        QCOMPARE(live.state("effect"), "test-card");
        QCOMPARE(live.state("power"), false);
        QCOMPARE(live.state("brightness"), 1);
        VERIFY_HAS(live.owner.call("guests.invite")["url"].toString(), "https://");
        saysSo(live, "the last good config");
    }

    void aBrokenEditChangesNothingAndADeletedConfigIsNotBroughtBack() {
        const Home home;
        home.write(testing::configFile, "[kiosk]\nbrightness = 0.5\n");
        {
            Headless live(home, {"--kiosk"});
            home.write(testing::configFile, "[kiosk]\nbrightness = 0.7\nfsp = 1\n");
            QVERIFY(eventually([&] { return live.owner.notifications.contains("problems.changed"); }));
            QCOMPARE(live.state("brightness"), 0.5);
            QFile::remove(home.path(testing::configFile));
            QVERIFY(eventually([&] { return live.state("brightness") == 1; }));
            QCOMPARE(live.owner.call("problems.list").result, QJsonArray());
        }
        home.write(testing::configFile, "[kiosk");
        QCOMPARE(Headless(home, {"--kiosk"}).state("brightness"), 1);
    }

    void aKioskGoesOnWithoutANameThatHasGone_data() {
        QTest::addColumn<QByteArray>("line");
        QTest::addColumn<QString>("message");
        QTest::newRow("a wrong preset")
            << QByteArray("preset = \"Brigt\"") << "config.toml: unknown preset \"Brigt\"";
        QTest::newRow("a wrong value") << QByteArray("set = { level = 7 }") << "level takes a number";
        QTest::newRow("a wrong playlist") << QByteArray("playlist = \"gone\"") << "unknown playlist \"gone\"";
    }
    void aKioskGoesOnWithoutANameThatHasGone() {
        QFETCH(const QByteArray, line);
        QFETCH(const QString, message);
        const Home home;
        home.write(testing::configFile, "[kiosk]\neffect = \"test-card\"\n" + line + "\nbrightness = 0.5\n");
        Headless live(home, {"--kiosk"});
        QCOMPARE(live.state("effect"), "test-card");
        QCOMPARE(live.state("brightness"), 0.5);
        VERIFY_HAS(live.show.log(), message);
    }

    void aPlaylistThatIsMendedStarts() {
        for (const QByteArray wish : {"playlist = 'lobby'", "schedule = ['playlist=lobby']"}) {
            const Home home;
            const QByteArray config =
                "[kiosk]\n" + wish + "\n[playlists.lobby]\nitems = ['test-card']\nduration = ";
            home.write(testing::configFile, config + "'long'");
            Headless live(home, {"--kiosk"});
            QCOMPARE(live.state("effect"), "doom-fire");
            home.write(testing::configFile, config + "60");
            QVERIFY(eventually([&] { return live.state("playlist")["name"] == "lobby"; }));
        }
    }

    void aShaderKeepsItsValuesWhileItIsBrokenAndWhenItIsUploadedAgain() {
        const Home home;
        const QByteArray shader = "/*{\"INPUTS\": [{\"NAME\": \"k\", \"TYPE\": \"float\"}]}*/ void main() { "
                                  "gl_FragColor = vec4(k); }";
        home.write(".local/share/idleglow/media/w.fs", shader);
        QCOMPARE(Headless(home, {"w", "--set", "k=0.75"}).state("params")["k"], 0.75);
        home.write(".local/share/idleglow/media/w.fs", QByteArray(shader).replace("float", "flot"));
        Headless live(home, {"test-card"});
        QCOMPARE(home.run({"ctl", "upload", home.write("w.fs", shader)}).out, "w.fs\n");
        QVERIFY(eventually([&] { return live.owner.call("effect.select", {{"id", "w"}}).error == 0; }));
        QCOMPARE(live.state("params")["k"], 0.75);
        QCOMPARE(QDir(home.path(".local/share/idleglow/media")).entryList(QDir::Files),
                 QStringList({"w-2.fs.old", "w.fs"}));
    }

    void aKioskWhoseEffectHasGoneShowsAnotherButAWrongFlagIsRefused() {
        const Home home;
        home.write(testing::configFile, "[kiosk]\neffect = \"gone\"\n");
        QCOMPARE(Headless(home, {"--kiosk"}).state("effect"), "doom-fire");
        QCOMPARE(home.run({"--kiosk", "--headless", "--no-remote", "lost"}).status, 2);
    }

    void aKioskListensOnceItsPortIsFree() {
        const Home home;
        QTcpServer squatter;
        QVERIFY(squatter.listen(QHostAddress::LocalHost));
        const QString port = QString::number(squatter.serverPort());
        QProcess kiosk;
        kiosk.setProcessEnvironment(home.environment);
        testing::endWithUs(kiosk);
        kiosk.start(testing::programPath(),
                    {"--kiosk", "--headless", "--fps", "1", "--listen", "127.0.0.1:" + port});
        QString log;
        QVERIFY(eventually(
            [&] { return (log += kiosk.readAllStandardError()).contains("will listen when it can"); }));
        VERIFY_HAS(log, port);
        squatter.close();
        QVERIFY(eventually([&] { return home.run({"ctl"}).status == 0; }));
        kiosk.terminate();
        QVERIFY(kiosk.waitForFinished());
    }

    void useAsScreensaverSaysWhyItMayNotShow() {
        const Home home;
        Headless live(home, {"doom-fire", "--set", "palette=gas"});
        VERIFY_HAS(live.owner.call("saver.use")["warning"].toString(), "idleglow saver enable");
        QCOMPARE(home.run({"saver", "enable", "--desktop", "other"}).status, 0);
        QCOMPARE(live.owner.call("saver.use").result, QJsonObject());
        VERIFY_HAS(home.read(".local/state/idleglow/saver.json"), "\"palette\": \"gas\"");
        home.write(testing::configFile, "[saver]\neffect = \"gpu-fire\"\n");
        VERIFY_HAS(live.owner.call("saver.use")["warning"].toString(), "[saver] section");
        live.owner.call("effect.select", {{"id", "test-card"}});
        VERIFY_HAS(live.owner.call("saver.use")["warning"].toString(), "idleglow install");
    }
};
IDLEGLOW_SUITE(Modes)
#include "modes_test.moc"
