#include "base/json.hpp"
#include "cli/doctor/diagnosis.hpp"
#include "desktop/child_program.hpp"
#include "desktop/setup/accounts.hpp"
#include "desktop/setup/display_server.hpp"
#include "desktop/setup/kiosk_unit.hpp"
#include "live/show_address.hpp"
#include "live/workspace.hpp"

namespace glow {
namespace {

constexpr const char* journalAdvice = "`sudo journalctl -b -t idleglow` says why";

Finding kioskService(const KioskUnit& unit) {
    using enum Finding::Level;
    const auto property = [&](const char* name) {
        const ProgramAnswer answer =
            askProgram({"systemctl", "show", "--value", "--property", name, unit.name()});
        return answer.succeeded ? answer.output : "";
    };
    const std::string state = property("ActiveState");
    const std::string restarts = property("NRestarts");
    const std::string history =
        restarts.empty() || restarts == "0" ? "" : ", after " + restarts + " restarts";
    if (state.empty()) {
        return {warning, unit.name() + " is enabled, but systemd does not answer",
                "boot this system with systemd"};
    }
    if (state == "active") {
        return {history.empty() ? ok : warning, unit.name() + " runs, and starts at boot" + history,
                history.empty() ? "" : journalAdvice};
    }
    return {problem, unit.name() + " is enabled, but is " + state + history,
            journalAdvice + ("; `sudo systemctl restart " + unit.name() + "` tries again")};
}

Finding kioskServer(const std::string& unitText, const Settings& settings) {
    using enum Finding::Level;
    const auto given = [&](const char* flag) { return unitText.find(flag) != std::string::npos; };
    try {
        if (chooseDisplayServer(given("--under x11")    ? "x11"
                                : given("--under cage") ? "cage"
                                                        : "auto") == DisplayServer::x11) {
            return {ok, "it runs under X"};
        }
    } catch (const Failure& failure) {
        return {problem, "it has no display server", failure.what()};
    }
    if (settings.power.offCommand.empty() && !given("--power-off-command")) {
        return {warning, "it runs under cage, which cannot power the display down: off hours are only black",
                "set power_off_command and power_on_command under [kiosk], or install xserver-xorg and run "
                "`sudo idleglow kiosk enable --under x11`"};
    }
    return {ok, "it runs under cage"};
}

Finding kioskRemote(const KioskUnit& unit, const Arguments& arguments) {
    using enum Finding::Level;
    try {
        const auto show = connectToShow(arguments);
        return {ok, "its remote answers, and shows " + dumpJson(awaitCall(*show, "state.get", {})["effect"])};
    } catch (const Failure& failure) {
        return {warning, std::string("its remote cannot be reached: ") + failure.what(),
                unit.user == invokingUser() ? journalAdvice : "run this as " + unit.user + ", or with sudo"};
    }
}

} // namespace

Findings diagnoseKiosk(Workspace& workspace) {
    using enum Finding::Level;
    const std::vector<KioskUnit> kiosks = enabledKiosks();
    if (kiosks.empty()) {
        return {{ok, "no kiosk starts at boot; `sudo idleglow kiosk enable` sets one up"}};
    }
    const KioskUnit& unit = kiosks.front();
    const std::string text = readFile(unit.file()).value_or("");
    Arguments arguments{{{"kiosk", "true"}}};
    if (!workspace.folders.instance.empty()) {
        arguments.options.emplace("instance", workspace.folders.state.filename());
    }
    const Settings settings = Workspace::readSettings(arguments, Workspace::Config::whole);
    Findings findings{kioskService(unit), kioskServer(text, settings)};
    if (const std::string desktop = displayManagerAtBoot();
        !desktop.empty() && text.find("display-manager.service") == std::string::npos) {
        findings.push_back(
            {problem, "the display manager " + desktop + " also wants the screen at boot",
             "run `sudo idleglow kiosk enable --replace-desktop`, or `sudo idleglow kiosk disable`"});
    }
    if (settings.remote.enabled && text.find("--no-remote") == std::string::npos) {
        findings.push_back(kioskRemote(unit, arguments));
    }
    return findings;
}

} // namespace glow
