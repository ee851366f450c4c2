#include "cli/live_show.hpp"
#include "cli/panel.hpp"
#include "cli/qt_application.hpp"
#include "cli/show_address.hpp"
#include "cli/subcommands.hpp"
#include "cli/term.hpp"
#include "cli/workshop.hpp"
#include "display/window/display_probe.hpp"
#include "display/window/show_window.hpp"
#include "model/json.hpp"
#include "model/text.hpp"

#include <QApplication>
#include <QDesktopServices>
#include <QScreen>
#include <QSurfaceFormat>

namespace glow {
namespace {

constexpr Size windowSize{960, 540};

/// A link is a credential, and so is kept out of a service's journal.
void announceRemote(LiveShow& show) {
    const std::string link = show.link();
    if (link.empty()) {
        return;
    }
    if (outputIsJournal()) {
        print("The remote is at " + link.substr(0, link.find('#')) +
              " - run `idleglow pair` for a link that lets you in\n");
        return;
    }
    print("Remote: " + link + "\n");
    if (show.settings().remote.lan) {
        show.commands().call("pair.start", {}, [](const Json& pairing, const Outcome& outcome) {
            outcome ? logLine(outcome->what()) : print("\n" + linkInWords(pairing));
        });
    }
}

/// With a code that works once, since other users can read a browser's command line.
void openInBrowser(LiveShow& show) {
    show.commands().call(
        "pair.start", {{"lan", false}}, [&show](const Json& pairing, const Outcome& outcome) {
            QUrl url(QString::fromStdString(show.link()));
            url.setFragment("pair=" + QString::fromStdString(outcome ? "" : pairing.at("code")));
            if (outcome || !QDesktopServices::openUrl(url)) {
                logLine(outcome ? outcome->what()
                                : "no browser could be started; open the link that was printed at the start");
            }
        });
}

int runHeadless(const Arguments& arguments, Size size) {
    const QtApplication<QGuiApplication> application(noDisplay);
    LiveShow show(arguments, Output::forPixels(size));
    show.start();
    const Subscription resizing = show.whenReconfigured([&](const Settings&) {
        show.viewport().resized(Output::forPixels(show.settings().size.value_or(windowSize)));
    });
    announceRemote(show);
    return LiveShow::run();
}

QScreen* screenNamed(const std::string& name) {
    std::vector<std::string> names;
    for (QScreen* screen : QGuiApplication::screens()) {
        if (names.emplace_back(screen->name().toStdString()) == name) {
            return screen;
        }
    }
    if (!name.empty()) {
        throw Failure::invalid("--screen: " + unknownName("screen", name, names));
    }
    return QGuiApplication::primaryScreen();
}

std::unique_ptr<Surface> surfaceFor(SurfaceChoice choice, const DisplayProbe& probe) {
    if (choice == SurfaceChoice::gl && probe.renderer.empty()) {
        logLine("this display has no OpenGL, so the window uses the raster surface");
    }
    const bool gl = choice == SurfaceChoice::gl ? !probe.renderer.empty()
                                                : choice == SurfaceChoice::automatic && probe.accelerated();
    return gl ? makeGlSurface() : makeRasterSurface();
}

void placeWindow(QWidget& window, const Settings& settings) {
    QScreen* screen = screenNamed(settings.screen);
    const Size size = settings.size.value_or(windowSize);
    window.setWindowState(Qt::WindowNoState);
    window.setScreen(screen);
    // Bare X has no window manager to make it fill the screen.
    window.resize(settings.fullscreen ? screen->size() : QSize(size.width, size.height));
    if (settings.fullscreen || !settings.screen.empty()) {
        window.move(screen->geometry().center() - window.rect().center());
    }
    window.setWindowState(settings.fullscreen ? Qt::WindowFullScreen : Qt::WindowNoState);
}

int runInWindow(const Arguments& arguments, const DisplayProbe& probe) {
    QSurfaceFormat format;
    // On Wayland the compositor paces the frames.
    format.setSwapInterval(qEnvironmentVariableIsSet("WAYLAND_DISPLAY") ? 0 : 1);
    format.setOption(QSurfaceFormat::ResetNotification);
    QSurfaceFormat::setDefaultFormat(format);
    const QtApplication<QApplication> application;
    QGuiApplication::setDesktopFileName(QStringLiteral("idleglow"));

    LiveShow show(arguments, {});
    WindowCompanions companions(show, arguments);
    WindowLinks links;
    if (show.settings().remote.enabled) {
        links.openPage = [&] { openInBrowser(show); };
        links.openPanel = [&] { companions.openPanel(); };
        links.pairPhone = [&] { companions.pairPhone(); };
    }
    ShowWindow window(show.viewport(), show.commands(), links);
    window.setSurface(surfaceFor(show.settings().surface, probe));
    placeWindow(window, show.settings());
    show.viewport().resized(Output::forPixels(devicePixels(window), window.devicePixelRatioF()));
    const Subscription attached = show.attach(window);
    show.start();
    window.show();
    companions.accompany(window);
    const Subscription following = show.whenReconfigured([&](const Settings& before) {
        const Settings& now = show.settings();
        if (now.surface != before.surface) {
            window.setSurface(surfaceFor(now.surface, probeDisplay(true)));
        }
        if (std::tie(now.fullscreen, now.size, now.screen) !=
            std::tie(before.fullscreen, before.size, before.screen)) {
            placeWindow(window, now);
        }
    });
    announceRemote(show);
    return LiveShow::run();
}

int runShow(const Arguments& arguments) {
    const Settings settings = Workshop::readSettings(arguments, Workshop::Config::whole);
    if (!settings.headless) {
        const DisplayProbe probe = probeDisplay(settings.surface != SurfaceChoice::raster);
        if (probe.problem.empty()) {
            return runInWindow(arguments, probe);
        }
        if (canRunInTerminal()) {
            logLine("there is no display (" + probe.problem + "), so the show runs in this terminal");
            return runInTerminal(arguments);
        }
        logLine("there is no display (" + probe.problem +
                "), so the show runs headless: watch it in the remote");
    }
    return runHeadless(arguments, settings.size.value_or(windowSize));
}

} // namespace

Subcommand runSubcommand() {
    return {"run",
            "Show an effect in a window",
            runShow,
            "[EFFECT]",
            SettingKey::plugins | SettingKey::look | SettingKey::live | SettingKey::window |
                SettingKey::screen,
            liveOptions(),
            "In the window, F10 opens the menu, F11 fills the screen, and Ctrl+N shows the next effect."};
}

} // namespace glow
