#include "live/terminal_show.hpp"

#include "display/terminal/terminal_display.hpp"
#include "live/live_show.hpp"
#include "live/qt_application.hpp"

#include <QGuiApplication>

#include <csignal>

namespace glow {
namespace {

Capabilities capabilitiesOfThisTerminal() {
    return capabilitiesFrom([](const char* name) { return qgetenv(name).toStdString(); });
}

} // namespace

bool canRunInTerminal() {
    return hasTerminal() && isInForeground() && capabilitiesOfThisTerminal().movesCursor;
}

int runInTerminal(const Arguments& arguments) {
    const Capabilities capabilities = capabilitiesOfThisTerminal();
    if (!hasTerminal()) {
        throw Failure::invalid(
            "standard output is not a terminal; over SSH, use `ssh -t`, and to draw into a "
            "file, `idleglow render`");
    }
    if (!capabilities.movesCursor) {
        throw Failure::system("TERM says that this terminal cannot move its cursor; if it can, set "
                              "TERM=xterm-256color, and otherwise watch `idleglow --headless` in a browser");
    }
    const QtApplication<QGuiApplication> application(noDisplay);
    LiveShow show(arguments, {});
    bool started = false;
    // Until the first effect has drawn there is no event loop to end, and nothing to save.
    const auto quit = [&] {
        if (started) {
            QCoreApplication::exit(0);
        } else {
            std::raise(SIGINT);
        }
    };
    TerminalDisplay display(capabilities, show.viewport(), show.commands(), quit);
    display.remoteLink = [&] { return show.link(); };
    const Subscription attached = show.attach(display);
    show.start();
    started = true;
    display.greet();
    if (show.settings().remote.enabled && show.settings().remote.lan) {
        display.offerPairing();
    }
    return LiveShow::run();
}

} // namespace glow
