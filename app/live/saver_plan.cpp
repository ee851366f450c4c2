#include "live/saver_plan.hpp"

#include "base/text.hpp"
#include "desktop/child_program.hpp"
#include "desktop/setup/command_quoting.hpp"
#include "desktop/setup/xscreensaver_file.hpp"
#include "desktop/x_session.hpp"
#include "live/passed_on.hpp"
#include "live/workspace.hpp"

#include <algorithm>
#include <cmath>

namespace glow {
namespace {

using Store = Preference::Store;

/// A site may have made it shorter, for the sake of the lock.
double usualXScreenSaverTimeout() {
    for (const Path folder : {"/etc/X11", "/usr/share/X11", "/usr/lib/X11"}) {
        const XScreenSaverFile defaults(readFile(folder / "app-defaults/XScreenSaver").value_or(""));
        if (const auto seconds = defaults.seconds("*timeout")) {
            return *seconds;
        }
    }
    return 600;
}

class SaverPlanner {
public:
    SaverPlanner(const Arguments& arguments, const ChangeRecord& record)
        : arguments_(arguments), record_(record), flags_(passedOn(arguments)) {}

    SaverPlan forHost(SaverHost host) {
        plan_.host = host;
        if (host == SaverHost::xscreensaver) {
            xScreenSaver();
        } else if (host == SaverHost::mate && mayHostUs("mate-screensaver")) {
            mate();
        } else if (host == SaverHost::xfce && mayHostUs("xfce4-screensaver") && xfcePowersDownAnyway()) {
            xfce();
        } else {
            idle();
        }
        if (plan_.host != SaverHost::idle &&
            Workspace::readSettings(arguments_, Workspace::Config::saver).lockSeconds) {
            plan_.notes.push_back("lock_after has no effect under " + nameOf(plan_.host) +
                                  ", which locks by its own settings.");
        }
        return plan_;
    }

private:
    std::vector<std::string> withFlags(std::vector<std::string> command) const {
        command.insert(command.end(), flags_.begin(), flags_.end());
        return command;
    }

    /// A host's time is also when it locks, so it is only ever made shorter. Returns the new one, if it is.
    std::optional<double> shortened(double present, std::optional<double> screenOff, double unit) {
        const double wanted = givenAfter(arguments_).value_or(present);
        const double early = startBefore(std::min(wanted, present), screenOff);
        const double time = early < present ? std::max(unit, std::floor(early / unit) * unit) : present;
        plan_.hostsOwn = present;
        plan_.after = std::min(time, present);
        if (early == wanted && plan_.after != wanted) {
            plan_.notes.push_back(nameOf(plan_.host) + " counts in steps of " + formatSeconds(unit) + ".");
        }
        if (wanted > present) {
            plan_.notes.push_back("A later start would put off the lock too, so the time stays; " +
                                  nameOf(plan_.host) + "'s own settings can lengthen it.");
        }
        if (time >= present) {
            return std::nullopt;
        }
        plan_.notes.push_back((screenOff && early < std::min(wanted, present)
                                   ? "The screen goes off after " + formatSeconds(*screenOff) +
                                         ", so the saver starts earlier. "
                                   : "") +
                              "If " + nameOf(plan_.host) +
                              " locks with the saver, it now does that earlier too.");
        return time;
    }

    void xScreenSaver() {
        const Preference file{Store::xscreensaver, resolvePath("~/.xscreensaver")};
        XScreenSaverFile settings(record_.original(file).value_or(""));
        if (settings.text().find('\0') != std::string::npos) {
            throw Failure::system(file.place + " is not text that XScreenSaver reads; save it as UTF-8");
        }
        const Path launcher = installed("libexec/xscreensaver/idleglow");
        const std::string command = shellLine(
            withFlags(isOnDisk(launcher) ? std::vector<std::string>{launcher, "--root"}
                                         : std::vector<std::string>{ourProgram(), "saver", "--root"}));
        // XScreenSaver looks for the first word as a file, quotation marks and all.
        settings.choose(command.starts_with('\'') ? "env " + command : command);
        std::string summary = "mode: one, showing " + command;

        const bool dpms = lowerCase(settings.value("dpmsEnabled").value_or("")) == "true";
        if (const auto time = shortened(settings.seconds("timeout").value_or(usualXScreenSaverTimeout()),
                                        dpms ? settings.seconds("dpmsStandby") : std::nullopt, 30)) {
            settings.setSeconds("timeout", *time);
            summary += "\ntimeout: " + formatSeconds(*time);
        }
        plan_.changes.push_back({file, settings.text(), summary});
        if (!XSession().runsXScreenSaver()) {
            plan_.notes.emplace_back(
                "XScreenSaver does not run here. Start `xscreensaver` at login, or do without it: "
                "`idleglow saver enable --desktop other`.");
        }
    }

    /// MATE and Xfce run only what is in their own prefix's folders.
    bool mayHostUs(const std::string& host) {
        const Path program = findProgram(host);
        if (program.empty()) {
            throw Failure::system(host + " is not installed; install it, or give --desktop other");
        }
        std::error_code ignored;
        const Path prefix = std::filesystem::canonical(program.parent_path(), ignored).parent_path();
        const bool trusted = isOnDisk(prefix / "libexec/xscreensaver/idleglow") ||
                             isOnDisk(prefix / "lib/xscreensaver/idleglow");
        if (!trusted) {
            plan_.notes.push_back(
                host + " runs only savers in " + (prefix / "libexec/xscreensaver").string() +
                ", so ours comes before it instead. With idleglow installed there, enabling "
                "it again shows it behind the lock as well.");
        }
        return trusted;
    }

    /// These hosts name a desktop file, so flags need one of their own. They may find either the launcher or
    /// the program by its first word.
    std::string theme() {
        if (flags_.empty()) {
            return "screensavers-idleglow";
        }
        plan_.changes.push_back(desktopFileChange(
            Folders().data.parent_path() / "applications/screensavers/idleglow-as-enabled.desktop",
            "screensaver", withFlags({"idleglow", "saver", "--root"}), "Categories=Screensaver;\n"));
        return "screensavers-idleglow-as-enabled";
    }

    void shortenMinutes(const Preference& delay, double byDefault, std::optional<double> screenOff) {
        const double minutes = parseNumber(record_.original(delay).value_or("")).value_or(byDefault);
        if (const auto time = minutes > 0 ? shortened(minutes * 60, screenOff, 60) : std::nullopt) {
            plan_.changes.push_back({delay, formatNumber(*time / 60)});
        }
    }

    void mate() {
        const std::string schema = "org.mate.screensaver";
        const std::string name = theme();
        plan_.changes.push_back({{Store::gsettings, schema, "themes"}, "['" + name + "']"});
        plan_.changes.push_back({{Store::gsettings, schema, "mode"}, "'single'"});
        plan_.changes.push_back({{Store::gsettings, schema, "idle-activation-enabled"}, "true"});
        shortenMinutes({Store::gsettings, "org.mate.session", "idle-delay"}, 0,
                       delayIn({Store::gsettings, "org.mate.power-manager", "sleep-display-ac"}, 1));
    }

    /// xfce4-screensaver powers the monitor down only in its blank mode, which it must leave to host us.
    bool xfcePowersDownAnyway() {
        const auto value = [&](const char* channel, const std::string& key) {
            return record_.original({Store::xfconf, channel, key, key.ends_with("mode") ? "int" : ""});
        };
        const bool blanks = value("xfce4-screensaver", "/saver/mode").value_or("0") == "0";
        const std::string power = "/xfce4-power-manager/";
        const bool managed = !findProgram("xfce4-power-manager").empty() &&
                             value("xfce4-power-manager", power + "dpms-enabled") != "false" &&
                             (value("xfce4-power-manager", power + "dpms-on-ac-sleep") != "0" ||
                              value("xfce4-power-manager", power + "dpms-on-ac-off") != "0");
        if (blanks && !managed) {
            plan_.notes.emplace_back("Only xfce4-screensaver's blank mode powers this monitor down, so that "
                                     "stays, and our saver comes before it.");
        }
        return !blanks || managed;
    }

    void xfce() {
        const std::string channel = "xfce4-screensaver";
        const std::string name = theme();
        plan_.changes.push_back({{Store::xfconf, channel, "/saver/themes/list", "list"}, name});
        plan_.changes.push_back({{Store::xfconf, channel, "/saver/mode", "int"}, "2"}); // a single theme
        for (const char* key : {"/saver/enabled", "/saver/idle-activation/enabled"}) {
            if (const Preference on{Store::xfconf, channel, key, "bool"}; record_.original(on) == "false") {
                plan_.changes.push_back({on, "true"});
            }
        }
        const auto power = [](const std::string& key) {
            return delayIn({Store::xfconf, "xfce4-power-manager", "/xfce4-power-manager/" + key}, 60, 10)
                .value_or(INFINITY);
        };
        shortenMinutes({Store::xfconf, channel, "/saver/idle-activation/delay", "int"}, 5,
                       std::min(power("blank-on-ac"), power("dpms-on-ac-sleep")));
    }

    void idle() {
        plan_.host = SaverHost::idle;
        const double wanted = Workspace::readSettings(arguments_, Workspace::Config::saver).idleSeconds;
        const auto blanking = desktopBlanking();
        const double time = startBefore(wanted, blanking ? std::optional(blanking->seconds) : std::nullopt);
        plan_.after = time;
        if (blanking && time != wanted) {
            plan_.notes.push_back("That is earlier than " + formatSeconds(wanted) + ", since " +
                                  blanking->inWords() + ".");
        }
        // With no flag, it follows the config and the desktop as they change.
        plan_.idleCommand = withFlags({ourProgram(), "idle"});
        if (givenAfter(arguments_)) {
            plan_.idleCommand.insert(plan_.idleCommand.end(), {"--after", formatSeconds(time)});
        }
        plan_.changes.push_back(
            startAtLogin({LoginProgram::Kind::saver, plan_.idleCommand}, record_, plan_.notes));
        stopGnomeDimming();
    }

    /// GNOME dims the screen at half its idle time, which is when the saver starts.
    void stopGnomeDimming() {
        const Preference dims{Store::gsettings, "org.gnome.settings-daemon.plugins.power", "idle-dim"};
        try {
            if (desktopIs("gnome") && record_.original(dims) == "true") {
                plan_.changes.push_back({dims, "false"});
                plan_.notes.emplace_back("GNOME no longer dims the screen first, which would dim the saver. "
                                         "It blanks and locks when it did.");
            }
        } catch (const Failure&) {
            return; // that part of GNOME is not installed
        }
    }

    const Arguments& arguments_;
    const ChangeRecord& record_;
    std::vector<std::string> flags_;
    SaverPlan plan_;
};

} // namespace

std::optional<double> givenAfter(const Arguments& arguments) {
    Settings settings;
    applyAssignments(settings, arguments.settings, {});
    const bool given = std::ranges::count(arguments.settings, "after", &Assignment::key) > 0;
    return given ? std::optional(settings.idleSeconds) : std::nullopt;
}

SaverPlan planSaver(SaverHost host, const Arguments& arguments, const ChangeRecord& record) {
    return SaverPlanner(arguments, record).forHost(host);
}

ChangeRecord saverChanges() { return ChangeRecord(Folders().state / "saver-changes.json"); }

} // namespace glow
