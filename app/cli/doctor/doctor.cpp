#include "base/json.hpp"
#include "cli/doctor/diagnosis.hpp"
#include "cli/subcommands.hpp"
#include "cli/text_table.hpp"
#include "desktop/setup/accounts.hpp"
#include "desktop/setup/kiosk_unit.hpp"
#include "live/config_validator.hpp"
#include "live/qt_application.hpp"
#include "live/workspace.hpp"

#include <array>
#include <set>
#include <unistd.h>

namespace glow {
namespace {

struct DoctorSection {
    const char* id; ///< permanent, for --json
    const char* title;
    Findings (*diagnose)(Workspace&);
};

/// Each once, though a kiosk shares `[run]`, and all share the playlists.
std::set<std::string> faultsInEachMode(Workspace& workspace) {
    Arguments asKiosk = workspace.arguments;
    asKiosk.settings.push_back({"kiosk", "true"});
    ConfigValidator validator(workspace);
    std::set<std::string> faults;
    const auto check = [&](const Settings& settings) {
        std::ranges::copy(validator.faultsIn(settings), std::inserter(faults, faults.end()));
    };
    check(workspace.settings);
    for (const auto& [arguments, config] : {std::pair(asKiosk, Workspace::Config::examined),
                                            {workspace.arguments, Workspace::Config::saver},
                                            {workspace.arguments, Workspace::Config::wallpaper}}) {
        const Settings settings = Workspace::readSettings(arguments, config);
        check(settings);
        for (const ConfiguredOutput& output : settings.outputs) {
            check(Workspace::readSettings(arguments, config, output.name));
        }
    }
    return faults;
}

Findings diagnoseConfig(Workspace& workspace) {
    const Path file = Workspace::configFile(workspace.arguments);
    Findings findings;
    const ConfigStatus& status = workspace.settings.config;
    for (const std::string& problem : status.problems) {
        findings.push_back({Finding::Level::problem, problem,
                            "Edit the file. Until then, only a saver or a kiosk starts, and it uses " +
                                status.substitute() + "."});
    }
    for (const std::string& fault : faultsInEachMode(workspace)) {
        findings.push_back({Finding::Level::problem, fault, "Edit " + file.string() + "."});
    }
    if (findings.empty()) {
        const std::string verdict = !isOnDisk(file) ? "There is no " + file.string() + ", and none is needed."
                                                    : file.string() + " has no errors.";
        findings.push_back({Finding::Level::ok, verdict});
    }
    return findings;
}

constexpr std::array doctorSections{DoctorSection{"config", "Config", diagnoseConfig},
                                    DoctorSection{"sandbox", "Sandbox", diagnoseSandbox},
                                    DoctorSection{"gl", "OpenGL for effects", diagnoseRunnerGl},
                                    DoctorSection{"plugins", "Plugins", diagnosePlugins},
                                    DoctorSection{"display", "Display", diagnoseDisplay},
                                    DoctorSection{"audio", "Sound", diagnoseAudio},
                                    DoctorSection{"phone", "Phones", diagnosePhone},
                                    DoctorSection{"fleet", "Fleet", diagnoseFleet},
                                    DoctorSection{"saver", "Screensaver", diagnoseSaver},
                                    DoctorSection{"kiosk", "Kiosk", diagnoseKiosk}};

/// On a kiosk, check its user's plugins and config, as that user: root must not run them or write there.
void lookAsKioskUser() {
    const std::vector<KioskUnit> kiosks = ::getuid() == 0 ? enabledKiosks() : std::vector<KioskUnit>();
    if (const auto account = kiosks.empty() ? std::nullopt : findAccount(kiosks.front().user)) {
        logLine("looking as the kiosk's user, " + account->name);
        becomeAccount(*account);
    }
}

int runDoctor(const Arguments& arguments) {
    constexpr std::array<const char*, 3> levels{"ok", "warning", "problem"};
    lookAsKioskUser();
    const QtApplication<QCoreApplication> application;
    Workspace workspace(arguments, Workspace::Config::examined);
    workspace.catalog.beQuiet();
    workspace.scan();
    const auto say = [&](const std::string& text) { print(arguments.has("json") ? "" : text); };
    say("idleglow " IDLEGLOW_VERSION "\n");
    Json entries = Json::array();
    bool healthy = true;
    for (const DoctorSection& section : doctorSections) {
        say(std::string("\n") + section.title + "\n");
        for (const Finding& finding : section.diagnose(workspace)) {
            const std::string level = levels.at(static_cast<std::size_t>(finding.level));
            healthy = healthy && finding.level != Finding::Level::problem;
            say(hanging("  " + level, 11, finding.what) + hanging("      fix:", 11, finding.advice));
            entries.push_back({{"section", section.id},
                               {"level", level},
                               {"what", finding.what},
                               {"mend", finding.advice}});
        }
    }
    if (arguments.has("json")) {
        print(dumpJson({{"version", IDLEGLOW_VERSION}, {"findings", entries}}, 2) + "\n");
    }
    return healthy ? 0 : 1;
}

} // namespace

Subcommand doctorSubcommand() {
    return {"doctor",
            "Look for what stops idleglow working well on this machine",
            runDoctor,
            "",
            SettingKey::plugins,
            withFolderOptions({{"json", "", "Print the findings as JSON"}}),
            "The exit status is 1 if there is a problem, and 0 if there are only warnings."};
}

} // namespace glow
