#include "saver/other_window.hpp"
#include "support/expect.hpp"
#include "support/suite.hpp"
#include "support/sway.hpp"

using namespace testing;

/// `idleglow wallpaper` on X, under Sway and under KWin.
class Wallpaper : public QObject {
    Q_OBJECT

    static QStringList wallpaper(const QStringList& more = {}) {
        return QStringList{"wallpaper", testCard(), "--cpu-budget", "off"} + more;
    }

private Q_SLOTS:
    void onXItLiesBehindWindowsTakesNoInputAndRestsWhenCovered_data() {
        QTest::addColumn<bool>("managed");
        QTest::newRow("with a window manager") << true;
        QTest::newRow("with none") << false;
    }
    void onXItLiesBehindWindowsTakesNoInputAndRestsWhenCovered() {
        QFETCH(bool, managed);
        Desk desk;
        if (managed) {
            desk.startWindowManager();
        }
        OtherWindow work(desk.home, {300, 200, 200, 200});
        QVERIFY(desk.comesToShow({400, 300}, OtherWindow::color));
        const QByteArray focus = desk.home.execute("xdotool", {"getwindowfocus", "-f"}).out;
        const LiveShow show(desk.home, wallpaper());
        Client owner(show);
        QVERIFY(desk.comesToShow(QRect(0, 0, 800, 600)));
        desk.xdotool({"mousemove", "50", "500", "click", "1"});
        QVERIFY(goesOn(owner));
        QCOMPARE(desk.server.pixel(400, 300), OtherWindow::color);
        QCOMPARE(readout(owner, "presses"), 0);
        QCOMPARE(desk.home.execute("xdotool", {"getwindowfocus", "-f"}).out, focus);
        {
            const OtherWindow upper(desk.home, {0, 0, 800, 300}, OtherWindow::panel);
            QVERIFY(goesOn(owner, 90));
            const OtherWindow lower(desk.home, {0, 300, 800, 300}, OtherWindow::panel);
            QVERIFY(comesToRest(owner));
        }
        QVERIFY(goesOn(owner));
        VERIFY_HAS(desk.home.run(wallpaper()).err, "a wallpaper already runs");
    }

    void xfcesIconsShowThroughItAsTheyComeAndGo() {
        Desk desk;
        desk.home.environment.insert("NO_AT_BRIDGE", "1");
        const QString note = desk.home.write("Desktop/A note.txt", "a");
        const QString address = "unix:path=" + desk.home.path("bus");
        desk.home.environment.insert("DBUS_SESSION_BUS_ADDRESS", address);
        const Resident bus(desk.home, "dbus-daemon", {"--session", "--nofork", "--address", address});
        QVERIFY(eventually([&] { return QFile::exists(desk.home.path("bus")); }));
        desk.startWindowManager();
        const Resident xfce(desk.home, "xfdesktop", {"--sm-client-disable"});
        const LiveShow show(desk.home, wallpaper());
        const auto holes = [&] {
            const QImage screen = desk.server.capture();
            int count = 0;
            for (int y = 10; y < 590; ++y) {
                for (int x = 10; x < 300; ++x) {
                    count += screen.pixel(x, y) != cardColor ? 1 : 0;
                }
            }
            return screen.pixel(500, 300) == cardColor ? count : 0;
        };
        int before = 0;
        QVERIFY(eventually([&] { return std::exchange(before, holes()) == before && before > 3000; }));
        QVERIFY(before < 40'000);
        QVERIFY(QFile::remove(note));
        QVERIFY(eventually([&] { return holes() > 0 && holes() < before - 500; }));
    }

    void aSaverOnTheRootRestsWhenCoveredAndSaysWhatItIgnores() {
        const Desk desk;
        LiveShow show(desk.home, {"saver", "--root", testCard(), "--screens", "span"});
        Client owner(show);
        QVERIFY(goesOn(owner));
        VERIFY_HAS(show.log(), "screens has no effect here");
        const OtherWindow work(desk.home, {0, 0, 800, 600});
        QVERIFY(comesToRest(owner));
    }

    void underSwayItIsTheBackgroundOfEachScreen_data() {
        QTest::addColumn<QStringList>("flags");
        QTest::newRow("raster") << QStringList();
        QTest::newRow("scaled by the compositor") << QStringList{"--set", "rows=40"};
        QTest::newRow("gl") << QStringList{"--surface", "gl"};
    }
    void underSwayItIsTheBackgroundOfEachScreen() {
        QFETCH(QStringList, flags);
        Home home;
        const SwayCompositor sway(home, "headless",
                                  "output * mode 640x360\nfor_window [app_id=idleglow] floating enable\n");
        home.environment.insert("WAYLAND_DISPLAY", "wayland-1");
        LiveShow show(home, wallpaper(flags));
        Client owner(show);
        const auto shows = [&](const char* screen, QPoint place, QRgb color) {
            return eventually([&] {
                const QImage shown = captureWayland(home, {"-o", screen});
                return shown.rect().contains(place) && shown.pixel(place) == color;
            });
        };
        QVERIFY2(shows("HEADLESS-1", {639, 359}, 0xFFFFFF00), qPrintable(show.log()));
        {
            const LiveShow window(
                home, {testCard(), "--instance", "window", "--size", "200x100", "--set", "color=#00aa00"});
            QVERIFY(shows("HEADLESS-1", {320, 180}, 0xFF00AA00) && shows("HEADLESS-1", {50, 180}, cardColor));
            QVERIFY(goesOn(owner));
            // Only a picture that changes finds out that the compositor wants no more.
            const auto pattern = [&](const char* name) {
                owner.call("params.set", {{"values", QJsonObject{{"pattern", name}}}});
            };
            pattern("noise");
            QVERIFY(sway.tell("[app_id=idleglow] fullscreen enable"));
            QVERIFY(comesToRest(owner));
            pattern("plain");
        }
        QVERIFY(goesOn(owner));
        sway.plug();
        QVERIFY2(shows("HEADLESS-2", {320, 180}, cardColor) && shows("HEADLESS-1", {320, 180}, cardColor),
                 qPrintable(show.log()));
        QCOMPARE(show.stop(), 0);
    }

    void underKWinEachScreenHasItsOwn() {
        Desk desk;
        QFile::copy("/usr/bin/kwin_wayland",
                    desk.home.path("kwin_wayland")); // without its capability, which a container may lack
        desk.home.environment.insert("KWIN_COMPOSE", "Q");
        desk.home.environment.insert("XDG_CURRENT_DESKTOP", "KDE");
        desk.home.environment.insert("DBUS_SESSION_BUS_ADDRESS", "disabled:");
        Resident kwin(desk.home, desk.home.path("kwin_wayland"),
                      {"--x11-display", desk.server.display(), "--socket", "kwin", "--width", "320",
                       "--height", "200", "--output-count", "2", "--no-lockscreen", "--no-global-shortcuts"});
        QVERIFY2(eventually([&] { return QFile::exists(desk.home.path("kwin")); }), qPrintable(kwin.log()));
        QStringList screens;
        QVERIFY(eventually([&] {
            screens = QString(desk.home.execute("xwininfo", {"-root", "-children"}).out)
                          .split('\n')
                          .filter("320x200");
            return screens.size() == 2;
        }));
        desk.xdotool({"windowmove", screens[0].trimmed().section(' ', 0, 0), "400", "0"});
        desk.home.environment.insert("WAYLAND_DISPLAY", "kwin");
        desk.home.write(
            ".config/idleglow/config.toml",
            "[outputs.one]\nscreen = 'X11-0'\nmodes = 'wallpaper'\n[outputs.two]\nscreen = 'X11-1'\n"
            "modes = ['wallpaper', 'kiosk']\neffect = 'test-card-2'\nset = {rows = 20}\n");
        LiveShow show(desk.home, {"wallpaper", "test-card", "--plugin-dir", QFileInfo(testCard()).path()});
        Client owner(show);
        QVERIFY2(eventually([&] {
                     return QSet{desk.server.pixel(40, 100), desk.server.pixel(440, 100)} ==
                            QSet{cardColor, otherCardColor};
                 }),
                 qPrintable(show.log() + kwin.log()));
        QVERIFY(goesOn(owner));
        const Resident saver(desk.home, programPath(), {"saver", testCard(), "--set", "color=#00aa00"});
        QVERIFY(desk.comesToShow({40, 100}, 0xFF00AA00) && desk.comesToShow({440, 100}, 0xFF00AA00));
    }

    void itBeginsCalmAndTakesUpWhatIsChosenForIt() {
        const Desk desk;
        const LiveShow background(desk.home, {"wallpaper", "--instance", "wallpaper", "--plugin-dir",
                                              QFileInfo(testCard()).path()});
        const QByteArray state = desk.home.run({"ctl", "--instance", "wallpaper", "call", "state.get"}).out;
        VERIFY_HAS(state, "\"calm\"");
        const LiveShow show(desk.home, {testCard(), "--headless", "--set", "color=#00aa00"});
        Client owner(show);
        QCOMPARE(owner.call("wallpaper.use").error, 0);
        QVERIFY(desk.comesToShow({400, 300}, 0xFF00AA00));
        owner.call("params.set", {{"values", QJsonObject{{"color", "#aa0000"}}}});
        owner.call("wallpaper.use");
        QVERIFY(desk.comesToShow({400, 300}, 0xFFAA0000));
    }

    void enableStartsItAndDisableTakesOutOnlyItsOwnLine_data() {
        QTest::addColumn<QString>("desktop");
        QTest::addColumn<QString>("file");
        QTest::addColumn<QString>("line");
        QTest::newRow("Sway") << "sway"
                              << ".config/sway/config"
                              << "\nexec ";
        QTest::newRow("Hyprland") << "Hyprland"
                                  << ".config/hypr/hyprland.lua"
                                  << "\nhl.on(\"hyprland.start\", function() hl.exec_cmd(\"";
    }
    void enableStartsItAndDisableTakesOutOnlyItsOwnLine() {
        QFETCH(QString, desktop);
        QFETCH(QString, file);
        QFETCH(QString, line);
        Desk desk;
        desk.home.environment.insert("XDG_CURRENT_DESKTOP", desktop);
        desk.home.write(".config/hypr/hyprland.conf", "");
        desk.home.write(file, "mine\n");
        const auto stop = qScopeGuard([&] {
            desk.home.run({"wallpaper", "disable"});
            desk.home.run({"saver", "disable"});
        });
        VERIFY_HAS(desk.home.run({"wallpaper", "enable", "nothing-like-it"}).err, "unknown effect");
        QCOMPARE(desk.home.run({"wallpaper", "enable", testCard()}).status, 0);
        QVERIFY(desk.comesToShow({400, 300}, cardColor));
        VERIFY_HAS(desk.home.run({"wallpaper", "enable", testCard()}).out, "Nothing needs changing");
        QCOMPARE(desk.home.run({"saver", "enable"}).status, 0);
        QCOMPARE(desk.home.read(file).count(line.toUtf8()), 2);
        QCOMPARE(desk.home.run({"wallpaper", "disable"}).status, 0);
        QVERIFY(desk.comesToShow({400, 300}, 0xFF000000));
        QVERIFY(desk.home.read(file).contains(" idle") && !desk.home.read(file).contains(" wallpaper"));
        QCOMPARE(desk.home.run({"saver", "disable"}).status, 0);
        QCOMPARE(desk.home.read(file), "mine\n");
    }
};

IDLEGLOW_SUITE(Wallpaper)
#include "wallpaper_test.moc"
