#include "listener.hpp"
#include "sounds.hpp"
#include "support/expect.hpp"
#include "support/suite.hpp"

using namespace testing;

namespace {

constexpr const char* configName = ".config/idleglow/config.toml";

QByteArray noteOf(double hertz) { return wavOf(record(tone(hertz), 0.2)); }

} // namespace

class Choosing : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void aFileLoops() {
        const QuietHome home;
        home.write("beat.wav", wavOf(record(kicks(200, 0), 0.3)));
        Listener listener(home, {"--audio", "beat.wav"});
        QCOMPARE(listener.meter()["source"], "beat.wav");
        for (int lap = 0; lap < 3; ++lap) {
            QVERIFY(eventually([&] { return listener.meter()["beat"].toDouble() > 0.7; }));
            QVERIFY(eventually([&] { return listener.meter()["beat"].toDouble() < 0.3; }));
        }
    }

    void aClientPicksMediaAndNeverAPath() {
        const QuietHome home;
        const QString outside = home.write("outside.wav", noteOf(100));
        home.write(".local/share/idleglow/media/high.wav", noteOf(6000));
        home.write(".local/share/idleglow/media/junk.wav", "junk");
        home.write(".local/share/idleglow/media/logo.png", "junk");
        Listener listener(home);
        QCOMPARE(listener.sources(), QStringList({"off", "system", "mic", "high.wav", "junk.wav"}));
        QCOMPARE(listener.pick("high.wav")["source"], "high.wav");
        for (const QString& wrong :
             QStringList{outside, "outside.wav", "../../../../outside.wav", "", "a\nb"}) {
            QCOMPARE(listener.pick(wrong).error, -32602);
        }
        VERIFY_HAS(listener.pick("junk.wav").message, "cannot play \"junk.wav\"");
        QVERIFY(listener.hears("treble"));
        QVERIFY(listener.owner.notifications.contains("audio.changed"));

        Client guest(listener.show.port(), listener.owner.call("guests.invite")["token"].toString());
        QCOMPARE(guest.call("audio.get").error, -32002);
        QCOMPARE(guest.call("audio.sources").error, -32002);
        QCOMPARE(guest.call("audio.set", {{"source", "mic"}}).error, -32002);
    }

    void aConfigEditIsHeardAndAMissingFileIsWaitedFor() {
        const QuietHome home;
        home.write(".config/idleglow/low.wav", noteOf(100));
        home.write(configName, "[run]\naudio = \"low.wav\"");
        Listener listener(home);
        QVERIFY(listener.hears("bass"));
        home.write(configName, "[run]\naudio = \"late.wav\"");
        QVERIFY(eventually([&] { return listener.problem().contains("cannot play \"late.wav\""); }));
        home.write(".config/idleglow/late.wav", noteOf(1000));
        QVERIFY(listener.hears("mid"));
        home.write(configName, "[run]");
        QVERIFY(eventually([&] { return listener.meter()["source"] == "off"; }));
    }

    void aRunDoesNotStartWithAFileThatItCannotPlay() {
        const QuietHome home;
        home.write("junk.wav", "junk");
        const Finished run = home.run({testCard(), "--headless", "--no-remote", "--audio", "junk.wav"});
        VERIFY_HAS(run.err, "cannot play \"junk.wav\"");
        QCOMPARE(run.status, 1);
    }

    void onlyAKioskRemembersAndItsConfigComesFirst() {
        const QuietHome home;
        home.write(".local/share/idleglow/media/high.wav", noteOf(6000));
        Listener(home).pick("mic");
        QCOMPARE(Listener(home, {"--kiosk"}).meter()["source"], "off");
        Listener(home, {"--kiosk"}).pick("high.wav");
        QCOMPARE(Listener(home).meter()["source"], "off");
        QVERIFY(Listener(home, {"--kiosk"}).hears("treble"));
        home.write(configName, "[kiosk]\naudio = \"off\"");
        QCOMPARE(Listener(home, {"--kiosk"}).meter()["source"], "off");
    }
};
IDLEGLOW_SUITE(Choosing)
#include "choosing_test.moc"
