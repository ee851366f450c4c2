#include "session.hpp"
#include "support/expect.hpp"
#include "support/suite.hpp"

#include <QDir>
#include <QStandardPaths>

#include <csignal>
#include <unistd.h>

using testing::eventually;

class KioskEnable : public QObject {
    Q_OBJECT

    static constexpr const char* unit = "box/etc/systemd/system/idleglow-kiosk@pi.service";
    static constexpr const char* link =
        "box/etc/systemd/system/multi-user.target.wants/idleglow-kiosk@pi.service";

    static void makeBox(const testing::Home& home) {
        home.write("box/etc/passwd",
                   "root:x:0:0::/root:/bin/sh\nann:x:1001:1001::/home/ann:/bin/sh\npi:x:65534:65534::" +
                       home.path().toUtf8() + ":/bin/sh\n");
        home.write("box/usr/bin/sh", "");
    }

    static QString kiosk(const testing::Home& home, const QStringList& words,
                         const QString& program = testing::programPath()) {
        const testing::Finished finished =
            home.execute(program, QStringList{"kiosk"} + words + QStringList{"--root", "box"});
        return finished.status == 0 ? finished.out : "failed: " + finished.err;
    }

    static QString complaintsAbout(const testing::Home& home, const QStringList& words) {
        const testing::Finished finished =
            home.execute("systemd-analyze", QStringList{"verify", "--man=no"} + words);
        return finished.err.split('\n').filter("idleglow").join('\n') +
               (finished.status == 0 ? "" : finished.err + " (failed)");
    }

private Q_SLOTS:
    void itWritesAUnitThatSystemdTakesAndRemovesIt() {
        const testing::Home home;
        makeBox(home);
        const QString program = testing::installInto(home, "my prefix");
        const QStringList enable{"enable", "--user", "pi", "--lan", "--preset", "50% \"$HOME\" \\ ;"};
        VERIFY_HAS(kiosk(home, enable), "neither is installed; run `apt install xserver-xorg`, or");
        home.write("box/usr/bin/cage", "");
        const QString shown = kiosk(home, enable + QStringList{"--dry-run"}, program);
        VERIFY_HAS(shown, "WatchdogSec=");
        VERIFY_HAS(shown, "as pi, under cage.\ncage cannot power the display down");
        QVERIFY(!QFile::exists(home.path("box/etc/systemd")));

        home.write("box/usr/bin/Xorg", "");
        home.write("box/usr/bin/Xwayland", "");
        VERIFY_HAS(kiosk(home, enable, program), "as pi, under X");
        VERIFY_HAS(home.read(link), "\nUser=pi\n");
        VERIFY_HAS(home.read(link), "\nExecStart=\"" + program +
                                        "\" kiosk session --preset \"50%% \\\"$$HOME\\\" \\\\ ;\" --lan\n");
        QCOMPARE(complaintsAbout(home, {home.path(unit)}), "");
        VERIFY_HAS(kiosk(home, enable, program), "Nothing needs changing");

        VERIFY_HAS(kiosk(home, {"enable", "--user", "ann"}), "remove");
        QVERIFY(!QFile::exists(home.path(unit)));
        kiosk(home, {"disable", "--dry-run"});
        VERIFY_HAS(kiosk(home, {"disable"}), "idleglow-kiosk@ann.service");
        QCOMPARE(home.execute("find", {"box/etc/systemd", "!", "-type", "d"}).out, "");
    }

    void theShippedUnitsAreSound() {
        const testing::Home home;
        for (const QString name : {"idleglow-kiosk@.service", "idleglow-idle.service"}) {
            QFile shipped(testing::sourcePath("packaging/systemd/" + name));
            QVERIFY(shipped.open(QIODevice::ReadOnly));
            const QString copy = home.write(
                name,
                shipped.readAll().replace("=idleglow kiosk s", "=true s").replace("=idleglow idle", "=true"));
            QCOMPARE(complaintsAbout(home, {name.contains('@') ? "--system" : "--user", copy}), "");
        }
    }

    /// Which of the conflicting jobs systemd drops differs from run to run.
    void inPlaceOfADesktopItNeverWaitsForTheBootSplash() {
        const testing::Home home;
        makeBox(home);
        home.write("box/usr/bin/cage", "");
        kiosk(home, {"enable", "--user", "pi", "--replace-desktop"});
        const auto add = [&](const QString& name, const QByteArray& lines) {
            home.write("box/etc/systemd/system/" + name,
                       "[Unit]\n" + lines +
                           (name.endsWith("service") ? "\n[Service]\nExecStart=true\n" : "\n"));
        };
        add("sysinit.target", "Wants=plymouth-start.service");
        add("multi-user.target", "Wants=plymouth-quit.service plymouth-quit-wait.service");
        add("graphical.target", "Requires=multi-user.target\nWants=display-manager.service");
        add("plymouth-start.service", "DefaultDependencies=no");
        add("plymouth-quit.service", "After=plymouth-start.service");
        add("plymouth-quit-wait.service", "After=plymouth-start.service");
        add("display-manager.service", "Conflicts=plymouth-quit.service\nAfter=plymouth-quit.service");
        testing::handToOrdinaryUser(home);
        const QStringList boot = testing::asOrdinaryUser(
            {"env", "LC_ALL=C", "SYSTEMD_UNIT_PATH=" + home.path("box/etc/systemd/system"),
             "/lib/systemd/systemd", "--test", "--system", "--unit=graphical.target"});
        for (int round = 0; round < 8; ++round) {
            const QString plan = home.execute(boot.front(), boot.mid(1)).out;
            VERIFY_HAS(plan, "Action: idleglow-kiosk@pi.service -> start");
            QVERIFY(!plan.contains("Action: display-manager.service -> start"));
            const QString ours =
                plan.section("-> Unit idleglow-kiosk@pi.service:", 1).section("-> Unit ", 0, 0);
            VERIFY_HAS(ours, "After: plymouth-start.service");
            QVERIFY(!ours.contains("After: plymouth-quit"));
            VERIFY_HAS(ours.section("-> ExecStartPre:", 1), "plymouth quit");
        }
    }

    void itRefusesWhatWouldGoWrong() {
        const testing::Home home;
        makeBox(home);
        home.write("box/usr/bin/cage", "");
        VERIFY_HAS(kiosk(home, {"enable", "--user", "root"}), "does not run as root");
        VERIFY_HAS(kiosk(home, {"enable", "--user", "pi\nUser=root"}), "there is no user");
        VERIFY_HAS(kiosk(home, {"enable", "--user", "pi", "--under", "x11"}), "apt install xserver-xorg");
        home.write(unit, "[Unit]\n");
        VERIFY_HAS(kiosk(home, {"enable", "--user", "pi"}), "was not written by this command");
        QFile::remove(home.path(unit));
        QFile::link("/lib/systemd/system/lightdm.service",
                    home.path("box/etc/systemd/system/display-manager.service"));
        VERIFY_HAS(kiosk(home, {"enable", "--user", "pi"}),
                   "the display manager lightdm has this machine's screen");
        QVERIFY(!QFile::exists(home.path(unit)));
        kiosk(home, {"enable", "--user", "pi", "--replace-desktop"});
        VERIFY_HAS(home.read(unit), "Conflicts=getty@tty1.service display-manager.service\n");
        VERIFY_HAS(home.run({"kiosk"}).err, "takes one of these after it: enable, disable, session");
    }

    void theSessionSpeaksForTheShowAndLeavesNothing_data() {
        QTest::addColumn<QString>("server");
        QTest::addColumn<int>("fate");
        QTest::newRow("cage, stopped") << "cage" << 0;
        QTest::newRow("cage, with a show that hangs") << "cage" << SIGSTOP;
        QTest::newRow("X, with a show that dies") << "x11" << SIGKILL;
    }

    void theSessionSpeaksForTheShowAndLeavesNothing() {
        QFETCH(QString, server);
        QFETCH(int, fate);
        testing::Home home;
        testing::NotifySocket systemd(home, false);
        testing::offerProgram(home, "Xorg", "shift 2; exec Xvfb -screen 0 320x200x24 \"$@\"");
        home.environment.insert("WLR_BACKENDS", "headless");
        home.environment.insert("WLR_RENDERER", "pixman");
        const QString program = testing::installInto(home, "my prefix");
        testing::handToOrdinaryUser(home);
        testing::Background session(home,
                                    testing::asOrdinaryUser({program, "kiosk", "session", "--under", server,
                                                             "--fps", "5", "--playlist", "gone", "--surface",
                                                             "raster", "--listen", "127.0.0.1:0"}));
        QVERIFY2(eventually([&] {
                     return systemd.heard().contains("READY=1") && systemd.heard().count("WATCHDOG=1") > 2;
                 }),
                 qPrintable(session.said()));
        VERIFY_HAS(home.run({"ctl", "call", "state.get"}).out, "doom-fire");
        const qint64 show = testing::descendantOf(session.pid(), "|run|--kiosk|");
        const QList<qint64> children = testing::childrenOf(session.pid());
        QVERIFY(show != 0);
        systemd.heard(); // a socket holds only a few messages
        kill(show, fate);
        if (fate != SIGKILL) {
            session.process.terminate();
        }
        QVERIFY(eventually([&] { return systemd.heard().contains("STOPPING=1") && session.ended(); }));
        QCOMPARE(systemd.heard().count("READY=1"), 1);
        QCOMPARE(session.process.exitCode(), fate == SIGKILL ? 1 : 0);
        QVERIFY(testing::hasEnded(show) && std::ranges::all_of(children, testing::hasEnded));
    }

    /// In a mount namespace, where the box's files cover the machine's.
    void underSudoItIsStartedAndThenReached() {
        testing::Home home;
        if (getuid() != 0 || home.execute("unshare", {"--mount", "true"}).status != 0) {
            QSKIP("this needs root, and mount namespaces");
        }
        makeBox(home);
        const QString program = testing::installInto(home, "prefix");
        testing::offerProgram(
            home, "systemctl",
            "case $1 in is-active) exit 3;; show) echo active | grep -x \"${4%State}\" -i || true;;"
            " *) echo \"$@\" >> asked;; esac");
        QDir().mkpath(home.path("box/etc/systemd/system"));
        testing::handToOrdinaryUser(home);
        const QString covered =
            "mount --bind box/etc/passwd /etc/passwd; mount --bind box/etc/systemd /etc/systemd;"
            "mount -t tmpfs none /run; mkdir -p /run/systemd/system;"
            "HOME=$PWD/root SUDO_USER=pi exec setpriv --groups 0 \"$0\" \"$@\"";
        const auto sudo = [&](const QStringList& words) {
            const testing::Finished finished =
                home.execute("unshare", QStringList{"--mount", "sh", "-ec", covered, program} + words);
            return finished.out + finished.err;
        };
        VERIFY_HAS(sudo({"kiosk", "enable"}), "runs now and at each boot, as pi");
        QCOMPARE(home.read("asked"), "daemon-reload\nrestart idleglow-kiosk@pi.service\n");
        VERIFY_HAS(sudo({"kiosk", "enable", "--dry-run", "--playlist", "parti"}),
                   "Warning: unknown playlist \"parti\"");
        VERIFY_HAS(sudo({"kiosk", "enable", "--dry-run", "--guest-code", "top-left"}), "give --lan too");
        VERIFY_HAS(sudo({"pair"}), "see `systemctl status idleglow-kiosk@pi.service`");

        testing::Background show(
            home, testing::asOrdinaryUser({program, "--headless", "--fps", "1", "--listen", "127.0.0.1:0"}));
        QVERIFY(eventually([&] { return show.said().contains("Remote: "); }));
        VERIFY_HAS(sudo({"ctl", "call", "state.get"}), "doom-fire");
        VERIFY_HAS(sudo({"pair"}), "#pair=");
        const QString findings = sudo({"doctor"});
        VERIFY_HAS(findings, "idleglow-kiosk@pi.service runs, and starts at boot");
        VERIFY_HAS(findings, "its remote answers, and shows \"doom-fire\"");
        QCOMPARE(home.execute("find", {".cache", ".local", "-user", "root"}).out, "");

        // Root follows no link that the user could not, even to a file that root's group may read.
        const QString token = home.path(".local/state/idleglow/token");
        QVERIFY(QFile::copy(token, home.path("secret")) && QFile::remove(token) &&
                QFile::link(home.path("secret"), token) &&
                QFile::setPermissions(home.path("secret"), QFile::ReadOwner | QFile::ReadGroup));
        VERIFY_HAS(sudo({"ctl", "call", "state.get"}), "Permission denied");
        sudo({"kiosk", "disable"});
        VERIFY_HAS(home.read("asked"),
                   "stop idleglow-kiosk@pi.service\ndaemon-reload\nstart --no-block getty@tty1.service\n");
    }
};

IDLEGLOW_SUITE(KioskEnable)
#include "kiosk_test.moc"
