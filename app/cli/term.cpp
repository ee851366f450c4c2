#include "cli/term.hpp"

#include "cli/live_show.hpp"
#include "cli/qt_application.hpp"
#include "cli/subcommands.hpp"
#include "display/terminal/terminal_display.hpp"

#include <QGuiApplication>

#include <csignal>

namespace glow {
namespace {

Abilities abilitiesOfThisTerminal() {
    return abilitiesFrom([](const char* name) { return qgetenv(name).toStdString(); });
}

} // namespace

bool canRunInTerminal() { return hasTerminal() && isInForeground() && abilitiesOfThisTerminal().movesCursor; }

int runInTerminal(const Arguments& arguments) {
    const Abilities abilities = abilitiesOfThisTerminal();
    if (!hasTerminal()) {
        throw Failure::invalid(
            "standard output is not a terminal; over SSH, use `ssh -t`, and to draw into a "
            "file, `idleglow render`");
    }
    if (!abilities.movesCursor) {
        throw Failure::system("TERM says that this terminal cannot move its cursor; if it can, set "
                              "TERM=xterm-256color, and otherwise watch `idleglow --headless` in a browser");
    }
    const QtApplication<QGuiApplication> application(noDisplay);
    LiveShow show(arguments, {});
    bool started = false;
    // Until the first effect has drawn there is no event loop to end, and nothing to save.
    const auto quit = [&] { started ? QCoreApplication::exit(0) : static_cast<void>(std::raise(SIGINT)); };
    TerminalDisplay display(abilities, show.viewport(), show.commands(), quit);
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

Subcommand termSubcommand() {
    return {"term",
            "Show an effect in this terminal",
            runInTerminal,
            "[EFFECT]",
            SettingKey::plugins | SettingKey::look | SettingKey::live,
            liveOptions(),
            "F1 lists the keys, Ctrl-N shows the next effect, and Ctrl-C quits. TERM, COLORTERM and NO_COLOR "
            "choose the colours."};
}

} // namespace glow
