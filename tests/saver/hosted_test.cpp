// The saver in another program's window.
#include "other_window.hpp"
#include "support/desk.hpp"
#include "support/expect.hpp"
#include "support/suite.hpp"

#include <QRegularExpression>

using namespace testing;

class SaverHosted : public QObject {
    Q_OBJECT

    static constexpr QRect preview{100, 50, 203, 151};

private Q_SLOTS:
    void itFindsItsWindowHoweverItIsNamed_data() {
        QTest::addColumn<QString>("words");
        QTest::addColumn<QString>("variable");
        QTest::newRow("decimal") << "--window-id DEC"
                                 << "";
        QTest::newRow("a preview, with one dash") << "-root -window-id HEX"
                                                  << "0x1";
        QTest::newRow("the variable in hex") << "--root"
                                             << "HEX";
        QTest::newRow("the variable alone") << ""
                                            << " DEC";
        QTest::newRow("a virtual root") << "--root"
                                        << "";
    }
    void itFindsItsWindowHoweverItIsNamed() {
        QFETCH(QString, words);
        QFETCH(QString, variable);
        Desk desk;
        OtherWindow host(desk.home, preview);
        const auto named = [&](QString& text) {
            return text.replace("DEC", host.id()).replace("HEX", host.id(16));
        };
        words == "--root" && variable.isEmpty() ? host.becomeVirtualRoot() : void();
        const QString display = desk.home.environment.value("DISPLAY");
        desk.home.environment.clear(); // as MATE leaves it
        desk.home.environment.insert("HOME", desk.home.path());
        desk.home.environment.insert("DISPLAY", display);
        desk.home.environment.insert("WAYLAND_DISPLAY", desk.home.path("no-compositor"));
        desk.home.environment.insert("QT_QPA_PLATFORM", "wayland");
        desk.home.environment.insert("XSCREENSAVER_WINDOW", named(variable));
        Resident saver(desk.home, buildPath("libexec/xscreensaver/idleglow"),
                       named(words).split(' ', Qt::SkipEmptyParts) << testCard());
        QVERIFY2(desk.comesToShow(preview), qPrintable(saver.log()));
        saver.terminate();
        QVERIFY(saver.ends());
        QVERIFY(saver.exitStatus() == QProcess::CrashExit && saver.exitCode() == SIGTERM);
        QCOMPARE(saver.log(), "");
    }

    void itFollowsItsWindowToTheEnd_data() { onBothSurfaces(); }
    void itFollowsItsWindowToTheEnd() {
        QFETCH(QString, surface);
        Desk desk;
        if (surface == "gl") { // Mesa's EGL does not free X's error about a window that has gone
            desk.home.environment.insert("LSAN_OPTIONS", "detect_leaks=0");
        }
        std::optional<OtherWindow> host(std::in_place, desk.home, preview);
        LiveShow saver(desk.home, {"saver", testCard(), "--window-id", host->id(), "--surface", surface,
                                   "--set", "pattern=noise"});
        Client owner(saver);
        QVERIFY(desk.comesToShow(preview));
        QCOMPARE(owner.call("state.get")["flash_limit"], false);
        desk.xdotool({"mousemove", "200", "100", "click", "1", "key", "a"});
        QCOMPARE(host->takeInput(), 4);
        desk.xdotool({"windowmove", host->id(), "0", "0", "windowsize", host->id(), "800", "600"});
        QVERIFY(desk.comesToShow({0, 0, 800, 600}));
        QCOMPARE(owner.call("state.get")["flash_limit"], true);
        desk.xdotool({"windowunmap", host->id()});
        QVERIFY(comesToRest(owner));
        desk.xdotool({"windowsize", host->id(), "40", "30", "windowmap", host->id()});
        QVERIFY(desk.comesToShow({0, 0, 40, 30}) && goesOn(owner));
        host.reset();
        QVERIFY(eventually([&] { return saver.process.state() == QProcess::NotRunning; }));
        QCOMPARE(saver.stop(), 0);
    }

    void onTheRealRootItStaysBehindOtherWindows() {
        const Desk desk;
        const OtherWindow work(desk.home, preview);
        const Resident saver(desk.home, programPath(), {testCard(), "-root"});
        QVERIFY(desk.comesToShow({0, 0, 800, 600}));
        QVERIFY(desk.comesToShow(preview.center(), OtherWindow::color));
    }

    void wakingFromAnUnlockDialogIsNoHang() {
        const Desk desk;
        const OtherWindow host(desk.home, preview);
        const QStringList words{"saver", testCard(),      "--window-id", host.id(),
                                "--set", "pattern=noise", "--instance"};
        const LiveShow alone(desk.home, words + QStringList{"alone"});
        Client aloneOwner(alone);
        const LiveShow group(desk.home, words + QStringList{"group"});
        Client groupOwner(group);
        const QList<qint64> stopped = QList{alone.pid(), group.pid()} + childrenOf(group.pid());
        for (const int signal : {SIGSTOP, SIGCONT}) {
            for (const qint64 pid : stopped) {
                kill(static_cast<pid_t>(pid), signal);
            }
            QTest::qWait(signal == SIGSTOP ? 3000 : 0); // longer than an effect may be silent
        }
        for (Client* owner : {&aloneOwner, &groupOwner}) {
            QVERIFY(goesOn(*owner, 30));
            QCOMPARE(owner->call("stats.get")["restarts"], 0);
        }
    }

    void aHostsStoredFlagsMayNameWhatHasGone() {
        Desk desk;
        const OtherWindow host(desk.home, preview);
        for (const QStringList& where : {QStringList{"--window-id", host.id()}, QStringList{"--root"}}) {
            LiveShow saver(desk.home, QStringList{"saver", "bouncy-ball", "--preset", "deleted"} + where);
            Client owner(saver);
            QCOMPARE(owner.call("state.get")["effect"], "bouncy-ball");
            VERIFY_HAS(saver.log(), "going on without that");
        }
        LiveShow saver(desk.home, {"saver", "uninstalled", "--window-id", host.id()});
        QCOMPARE(Client(saver).call("state.get")["effect"], "doom-fire");
    }

    void aWrongWindowIsNamed() {
        const Desk desk;
        for (const char* id : {"12abc", "0x", "0", "0x100000000"}) {
            const Finished finished = desk.home.run({"saver", "--window-id", id});
            QCOMPARE(finished.status, 2);
            VERIFY_HAS(finished.err, "--window-id takes an X window");
        }
        const Finished missing = desk.home.run({"saver", "--window-id", "0x7654321"});
        QCOMPARE(missing.status, 1);
        VERIFY_HAS(missing.err, "has no window 0x7654321");
    }

    void theRealXScreenSaverShowsItAndSeesNoCrash() {
        Desk desk;
        // A copy, since another user may not be let into the build folder.
        desk.home.execute("cp", {"-r", buildPath("bin"), buildPath("libexec"), testCard(), "."});
        desk.home.write(".xscreensaver", "verbose: True\nmode: one\nselected: 0\nfade: False\nunfade: "
                                         "False\nlock: False\nnice: 0\nprograms: " +
                                             desk.home.path("libexec/xscreensaver/idleglow").toUtf8() +
                                             " --root test-card.so\n");
        desk.home.environment.insert("DBUS_SESSION_BUS_ADDRESS", "disabled:");
        desk.home.environment.insert("DBUS_SYSTEM_BUS_ADDRESS", "disabled:");
        Resident host(desk.home, "xscreensaver", {"--no-splash", "--verbose"}, Resident::ordinary);
        const auto tell = [&](const char* command) {
            return eventually(
                [&] { return desk.home.execute("xscreensaver-command", {command}).status == 0; });
        };
        QVERIFY2(tell("--activate") && desk.comesToShow({0, 0, 800, 600}), qPrintable(host.log()));
        QVERIFY(tell("--cycle"));
        const QRegularExpression ending("child pid [^\n]*idleglow[^\n]*");
        QVERIFY2(eventually([&] { return host.log().contains(ending); }), qPrintable(host.log()));
        VERIFY_HAS(ending.match(host.log()).captured(), "normally");
    }
};
IDLEGLOW_SUITE(SaverHosted)
#include "hosted_test.moc"
