#include "support/suite.hpp"
#include "support/sway.hpp"

using namespace testing;

/// The saver as a layer, and its hand-over to a locker.
class Locking : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void underSwayTheDesktopNeverShowsBetweenTheSaverAndSwaylock() {
        Home home;
        const SwayCompositor sway(home, "headless",
                                  "output * mode 320x200\nfor_window [app_id=.*] inhibit_idle fullscreen\n");
        home.environment.insert("WAYLAND_DISPLAY", "wayland-1");
        const LiveShow work(home, {testCard(), "--set", "color=#00aa00"});
        const auto seen = [&] { return captureWayland(home).pixel(40, 100); };
        QVERIFY(eventually([&] { return seen() == 0xFF00AA00; }));
        Resident saver(home, programPath(),
                       {"saver", testCard(), "--lock-after", "3s", "--lock-command",
                        "sleep 1; exec swaylock --color 0000aa --no-unlock-indicator"});
        QVERIFY2(eventually([&] { return seen() == cardColor; }), qPrintable(saver.log()));
        QVERIFY(!sway.tell("[pid=" + QString::number(saver.processId()) +
                           "] focus")); // it is no window, so no rule applies
        QSet<QRgb> colors;
        QVERIFY(eventually([&] {
            colors << seen();
            return saver.state() == QProcess::NotRunning;
        }));
        QCOMPARE(saver.exitCode(), 3);
        QCOMPARE(colors << seen(), (QSet<QRgb>{cardColor, 0xFF0000AA}));
    }

    void neitherInputNorASignalEndsItWhileTheLockerStarts() {
        const Desk desk;
        Resident saver(desk.home, programPath(),
                       {"saver", testCard(), "--lock-after", "1s", "--lock-command",
                        "touch begun; sleep 1.5; touch locked"});
        QVERIFY(eventually([&] { return QFile::exists(desk.home.path("begun")); }));
        desk.xdotool({"key", "x"});
        saver.terminate();
        QVERIFY(saver.ends());
        QVERIFY(QFile::exists(desk.home.path("locked")));
        QCOMPARE(saver.exitCode(), 3);
    }

    void aLockerThatFailsIsAnnouncedAndTheSaverStays() {
        const Desk desk;
        Resident saver(desk.home, programPath(),
                       {"saver", testCard(), "--lock-after", "0", "--lock-command", "no-such-locker"});
        QVERIFY(
            eventually([&] { return saver.log().contains("NOT locked: \"no-such-locker\" was not found"); }));
        QVERIFY(desk.comesToShow({20, 300}, cardColor));
        QVERIFY(eventually([&] { return qGray(desk.server.pixel(140, 300)) < 40; }));
        desk.xdotool({"key", "x"});
        QVERIFY(saver.ends());
        QCOMPARE(saver.exitCode(), 1);
    }

    void aReturnBeforeItsTimeLocksNothing() {
        const Desk desk;
        Resident saver(desk.home, programPath(),
                       {"saver", testCard(), "--lock-after", "1h", "--lock-command", "touch locked"});
        QVERIFY(desk.comesToShow({20, 300}, cardColor));
        saver.terminate();
        QVERIFY(saver.ends());
        QVERIFY(saver.exitCode() == 0 && !QFile::exists(desk.home.path("locked")));
    }
};

IDLEGLOW_SUITE(Locking)
#include "locking_test.moc"
