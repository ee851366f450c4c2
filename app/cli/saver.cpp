#include "cli/subcommands.hpp"
#include "desktop/foreign_window.hpp"
#include "live/hosted_saver.hpp"
#include "live/live_windows.hpp"
#include "live/own_saver.hpp"
#include "live/saver_entries.hpp"
#include "live/saver_words.hpp"
#include "live/workspace.hpp"
#include <algorithm>

namespace glow {
namespace {

constexpr const char* hostWindowVariable = "XSCREENSAVER_WINDOW";

DisplayProbe saverDisplay(const Arguments& arguments) {
    DisplayProbe probe = probeDisplayFor(Workspace::readSettings(arguments, Workspace::Config::saver));
    if (!probe.problem.empty()) {
        throw Failure::system("the screensaver needs a display, and there is none (" + probe.problem +
                              "); start it in a desktop session");
    }
    return probe;
}

std::optional<std::uint32_t> givenWindow(const Arguments& arguments) {
    if (arguments.has("window-id")) {
        return windowIdFrom(arguments.option("window-id"), "--window-id");
    }
    return qEnvironmentVariableIsEmpty(hostWindowVariable)
               ? std::nullopt
               : std::optional(windowIdFrom(qgetenv(hostWindowVariable).toStdString(), hostWindowVariable));
}

int runSaver(const Arguments& arguments) {
    if (arguments.has("write-entries")) {
        return writeSaverEntries(arguments);
    }
    const auto window = givenWindow(arguments);
    if (!window && !arguments.has("root")) {
        return runOwnSaver(arguments, saverDisplay(arguments));
    }
    qputenv(unattendedVariable, "1"); // a host started it, with flags from its settings
    // The host's window is X's, whatever else the session has.
    qunsetenv("WAYLAND_DISPLAY");
    qunsetenv("QT_QPA_PLATFORM");
    if (qEnvironmentVariableIsSet("DISPLAY")) {
        qputenv("QT_QPA_PLATFORM", "xcb");
    } else {
        throw Failure::system("--root and --window-id draw in an X window, and DISPLAY is not set; without "
                              "them the saver also runs on Wayland");
    }
    return runHostedSaver(arguments, saverDisplay(arguments), window);
}

} // namespace

Subcommand saverSubcommand() {
    std::vector<Option> options{
        {"root", "", "Draw in the window that XSCREENSAVER_WINDOW names, or else on the root window"},
        {"window-id", "ID", "Draw in this X window"},
        {"write-entries", "PREFIX",
         "Show nothing, but write what XScreenSaver, MATE and Xfce need to offer EFFECT, or every effect"}};
    std::ranges::copy(liveOptions(), std::back_inserter(options));
    return {"saver",
            "Show the screensaver",
            runSaver,
            "[EFFECT]",
            SettingKey::plugins | SettingKey::look | SettingKey::live | SettingKey::screen | SettingKey::lock,
            options,
            "By itself it covers every screen until a key, a click, a touch or a movement. With --lock-after "
            "it then hands over to the desktop's locker, and ends with status 3. "
            "`idleglow saver enable` sets it up for this desktop.",
            respelledForSaver};
}

} // namespace glow
