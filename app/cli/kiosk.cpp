// `kiosk enable`, `kiosk disable`, and the `kiosk session` that their unit runs.
#include "base/text.hpp"
#include "cli/change_list.hpp"
#include "cli/subcommands.hpp"
#include "desktop/child_program.hpp"
#include "desktop/setup/accounts.hpp"
#include "desktop/setup/command_quoting.hpp"
#include "desktop/setup/kiosk_session.hpp"
#include "desktop/setup/kiosk_unit.hpp"
#include "desktop/setup/preference.hpp"
#include "live/config_validator.hpp"
#include "live/passed_on.hpp"
#include "live/qt_application.hpp"
#include "live/quit_signals.hpp"

#include <unistd.h>

namespace glow {
namespace {

constexpr int kioskScopes = SettingKey::plugins | SettingKey::look | SettingKey::live | SettingKey::screen;

Option underOption() { return {"under", "auto|cage|x11", "The display server; auto takes X if it is there"}; }

Option rootOption() {
    return {"root", "DIR", "Work on the system in this folder, and start or stop nothing"};
}

/// The system that is worked on: this one, or an image.
class KioskMachine {
public:
    explicit KioskMachine(const Arguments& arguments)
        : root(resolvePath(arguments.option("root", "/"))), changes(arguments),
          running_(!arguments.has("root") && std::filesystem::is_directory("/run/systemd/system")) {
        if (!std::filesystem::is_directory(root)) {
            throw Failure::invalid("--root: there is no folder " + root.string());
        }
        if (!arguments.has("root") && !changes.dryRun() && ::geteuid() != 0) {
            throw Failure::system(
                "only root can change what starts at boot; run this with sudo, or see what it "
                "would do with --dry-run");
        }
    }

    bool running() const { return running_; }

    void write(const KioskUnit& unit, const std::string& text) {
        const auto present = readFile(unit.file());
        if (present && !unit.fileIsOurs()) {
            throw Failure::system(unit.file().string() +
                                  " was not written by this command; move it away first");
        }
        if (present != text) {
            if (!changes.dryRun()) {
                Preference{.place = unit.file()}.write(text);
            }
            changes.add("write", unit.file().string() + (changes.dryRun() ? "\n\n" + text : ""));
        }
        if (!std::filesystem::is_symlink(unit.link())) {
            if (!changes.dryRun()) {
                std::filesystem::create_directories(unit.link().parent_path());
                std::filesystem::create_symlink("../" + unit.name(), unit.link());
            }
            changes.add("link", unit.link());
        }
    }

    void remove(const KioskUnit& unit) {
        systemctl({"stop", unit.name()});
        for (const Path& path :
             unit.fileIsOurs() ? std::vector{unit.link(), unit.file()} : std::vector{unit.link()}) {
            if (!changes.dryRun()) {
                Preference{.place = path}.write({});
            }
            changes.add("remove", path);
        }
    }

    bool isActive(const std::string& unit) const {
        return running_ && askProgram({"systemctl", "is-active", unit}).succeeded;
    }

    void systemctl(std::vector<std::string> command) {
        if (!running_) {
            return;
        }
        command.insert(command.begin(), "systemctl");
        changes.add("run", shellLine(command));
        const ProgramAnswer answer =
            changes.dryRun() ? ProgramAnswer{true} : askProgram(command, std::chrono::minutes(3));
        if (!answer.succeeded) {
            throw Failure::system(
                "that failed: " + clipped(answer.output.substr(0, answer.output.find('\n')), 300) +
                "\nidleglow: `journalctl -b -t idleglow` and `idleglow doctor` may say why");
        }
    }

    /// This program's path, as that system sees it.
    Path program() const {
        const Path within = ourProgram().lexically_relative(root);
        if (*within.begin() != "..") {
            return "/" / within;
        }
        for (const Path folder : {"usr/local/bin", "usr/bin"}) {
            if (isOnDisk(root / folder / "idleglow")) {
                return "/" / folder / "idleglow";
            }
        }
        return ourProgram();
    }

    Path root;
    ChangeList changes;

private:
    bool running_;
};

Account kioskAccount(const Arguments& arguments, const Path& root) {
    const std::string name = arguments.option("user", invokingUser());
    const auto account = findAccount(name, root);
    if (!account) {
        throw Failure::invalid("there is no user " + inQuotes(name) +
                               "; give another with --user, or make it with `useradd --create-home`");
    }
    if (account->user == 0) {
        throw Failure::invalid(
            "a kiosk does not run as root; give an ordinary user with --user NAME, such as one "
            "made by `useradd --create-home kiosk`");
    }
    return *account;
}

/// Only a warning, since the config is often written afterwards. It is the last step, as it gives up root.
void warnOfFaults(Arguments arguments, const Account& account) {
    try {
        if (::getuid() != account.user) {
            becomeAccount(account);
        }
    } catch (const Failure&) {
        return; // that user's files are not ours to read
    }
    arguments.settings.push_back({"kiosk", "true"});
    Workspace workspace(arguments, Workspace::Config::examined);
    workspace.scan();
    std::vector<std::string> faults = workspace.settings.config.problems;
    std::ranges::copy(ConfigValidator(workspace).faultsIn(workspace.settings), std::back_inserter(faults));
    if (const RemoteSettings& remote = workspace.settings.remote;
        remote.guestCorner && !remote.lan && !remote.listen && remote.publicUrl.empty()) {
        faults.emplace_back("no phone can follow the guests' code; give --lan too");
    }
    for (const std::string& fault : faults) {
        print("Warning: " + printable(fault) + "\n");
    }
}

int enableKiosk(const Arguments& arguments) {
    const QtApplication<QCoreApplication> application;
    std::vector<std::string> command = passedOn(arguments);
    KioskMachine machine(arguments);
    const DisplayServer server = chooseDisplayServer(arguments.option("under", "auto"), machine.root);
    const Account account = kioskAccount(arguments, machine.root);
    if (!arguments.has("root") && findProgram("systemctl").empty()) {
        throw Failure::system(
            "this machine has no systemd; have its own init run `idleglow kiosk session` as " + account.name +
            " on a console");
    }
    if (!arguments.has("root") && !mayRun(account, ourProgram())) {
        throw Failure::system(account.name + " may not run " + ourProgram().string() +
                              "; install idleglow, or move it to where that user can reach it");
    }
    const std::string desktop = displayManagerAtBoot(machine.root);
    const bool replaces = arguments.has("replace-desktop");
    if (!replaces && (!desktop.empty() || machine.isActive("display-manager.service"))) {
        throw Failure::system(
            (desktop.empty() ? "a display manager" : "the display manager " + desktop) +
            " has this machine's screen. Give --replace-desktop to run the kiosk in its place, which "
            "ends any desktop session; or run `idleglow --kiosk` in the desktop");
    }
    command.insert(command.begin(), {machine.program(), "kiosk", "session"});
    if (arguments.has("under")) {
        command.insert(command.end(), {"--under", arguments.option("under")});
    }
    const KioskUnit unit{machine.root, account.name};
    machine.write(unit, unit.text(command, replaces));
    for (const KioskUnit& other : enabledKiosks(machine.root)) {
        if (other.user != unit.user) {
            machine.remove(other);
        }
    }
    if (!machine.changes.empty() || !machine.isActive(unit.name())) {
        machine.systemctl({"daemon-reload"});
        machine.systemctl({"restart", unit.name()});
    }
    print(machine.changes.empty() ? "Nothing needs changing.\n" : "");
    const bool dry = machine.changes.dryRun();
    print(std::string(dry ? "The kiosk would run" : "The kiosk runs") +
          (machine.running() ? " now and" : "") + " at each boot, as " + account.name + ", under " +
          (server == DisplayServer::cage ? "cage" : "X") + ".\n");
    if (server == DisplayServer::cage) {
        print("cage cannot power the display down, nor give each screen its own picture. For those, run `apt "
              "install xserver-xorg`" +
              std::string(arguments.has("under") ? ", and leave out --under.\n" : ".\n"));
    }
    if (server == DisplayServer::cage && !systemHasProgram(machine.root, "Xwayland")) {
        print("If cage does not start, run `apt install xwayland`.\n");
    }
    print(dry ? ""
              : printable("Its config is " + (account.home / ".config/idleglow/config.toml").string()) +
                    ". Pair a phone with `idleglow pair`; undo this with `idleglow kiosk disable`.\n");
    if (!arguments.has("root")) {
        warnOfFaults(arguments, account);
    }
    return 0;
}

int disableKiosk(const Arguments& arguments) {
    const QtApplication<QCoreApplication> application;
    KioskMachine machine(arguments);
    const std::vector<KioskUnit> kiosks = enabledKiosks(machine.root);
    if (kiosks.empty()) {
        print("No kiosk is enabled, so nothing needs changing.\n");
        return 0;
    }
    for (const KioskUnit& unit : kiosks) {
        machine.remove(unit);
    }
    machine.systemctl({"daemon-reload"});
    machine.systemctl(
        {"start", "--no-block",
         displayManagerAtBoot(machine.root).empty() ? "getty@tty1.service" : "display-manager.service"});
    return 0;
}

int runKioskSession(const Arguments& arguments) {
    const QtApplication<QCoreApplication> application;
    const QuitSignals quitSignals;
    std::vector<std::string> show = passedOn(arguments);
    show.insert(show.begin(), {ourProgram(), "run", "--kiosk"});
    qputenv(unattendedVariable, "1");
    KioskSession session(chooseDisplayServer(arguments.option("under", "auto")), show);
    const Subscription ending = session.ended.add([](const std::string& problem) {
        if (!problem.empty()) {
            logLine(problem);
        }
        QTimer::singleShot(0, [failed = !problem.empty()] { QCoreApplication::exit(failed ? 1 : 0); });
    });
    return QCoreApplication::exec();
}

} // namespace

Subcommand kioskEnableSubcommand() {
    return {"kiosk enable",
            "Run a kiosk at boot, on a machine with no desktop",
            enableKiosk,
            "[EFFECT]",
            kioskScopes,
            withFolderOptions(
                {ChangeList::option(),
                 {"user", "NAME", "Who runs it; by default, who ran sudo"},
                 underOption(),
                 {"replace-desktop", "", "Run in place of the display manager, until it is disabled"},
                 rootOption()}),
            "Its other flags are kept for the kiosk, and beat the config."};
}

Subcommand kioskDisableSubcommand() {
    return {"kiosk disable",
            "Stop the kiosk, now and at boot",
            disableKiosk,
            "",
            0,
            {ChangeList::option(), rootOption()}};
}

Subcommand kioskSessionSubcommand() {
    return {"kiosk session", "Run a kiosk on this console, with a display server of its own",
            runKioskSession, "[EFFECT]",
            kioskScopes,     withFolderOptions({underOption()})};
}

} // namespace glow
