// `wallpaper`, `wallpaper enable` and `wallpaper disable`.
#include "live/wallpaper.hpp"
#include "base/text.hpp"
#include "cli/session_programs.hpp"
#include "cli/subcommands.hpp"
#include "desktop/setup/at_login.hpp"
#include "desktop/setup/blanking.hpp"
#include "desktop/setup/plasma_desktop.hpp"
#include "desktop/setup/xfce_desktop.hpp"
#include "live/live_show.hpp"
#include "live/passed_on.hpp"
#include "live/qt_application.hpp"

namespace glow {
namespace {

constexpr int wallpaperScopes =
    SettingKey::plugins | SettingKey::look | SettingKey::live | SettingKey::screen;

ChangeRecord wallpaperChanges() { return ChangeRecord(Folders().state / "wallpaper-changes.json"); }

int enableWallpaper(const Arguments& arguments) {
    const QtApplication<QCoreApplication> application;
    refuseSudo("wallpaper");
    std::vector<std::string> command = passedOn(arguments);
    command.insert(command.begin(), {ourProgram(), "wallpaper"});
    command.emplace_back("--at-login");
    checkFlaggedContent(arguments, Workspace::Config::wallpaper);
    ChangeRecord record = wallpaperChanges();
    std::vector<std::string> notes;
    ChangeList changes(arguments);
    std::vector<WantedChange> wanted = desktopIs("kde") ? clearPlasmaBackgrounds() : blackXfceBackgrounds();
    if (desktopIs("kde") && wanted.empty()) {
        notes.emplace_back("Before Plasma 6, the wallpaper hides the icons. Clicks still reach them.");
    }
    wanted.push_back(startAtLogin({LoginProgram::Kind::wallpaper, command}, record, notes));
    record.apply(wanted, changes.dryRun(), std::bind_front(&ChangeList::add, &changes));

    const auto running = sessionLockHolder(SessionLock::wallpaper);
    const bool restart = running && !changes.empty();
    if (restart) {
        stopSessionPrograms(SessionLock::wallpaper, {*running}, changes);
    }
    if (restart || !running) {
        const bool session =
            !qEnvironmentVariableIsEmpty("DISPLAY") || !qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY");
        if (const std::string problem = session
                                            ? startSessionProgram(SessionLock::wallpaper, command, changes)
                                            : "this shell has no display";
            !problem.empty()) {
            notes.push_back("It is set for the next login, but cannot start now: " + problem + ".");
        }
    }
    print(changes.empty() ? "Nothing needs changing.\n" : "");
    for (const std::string& note : notes) {
        print(printable(note) + "\n");
    }
    print(changes.dryRun() ? "" : "Undo this with `idleglow wallpaper disable`.\n");
    return 0;
}

int disableWallpaper(const Arguments& arguments) {
    const QtApplication<QCoreApplication> application;
    refuseSudo("wallpaper");
    ChangeList changes(arguments);
    wallpaperChanges().apply({}, changes.dryRun(), std::bind_front(&ChangeList::add, &changes));
    stopSessionPrograms(SessionLock::wallpaper, sessionLockHolders(SessionLock::wallpaper), changes);
    print(changes.empty() ? "The wallpaper is not enabled, so nothing needs changing.\n" : "");
    return 0;
}

} // namespace

Subcommand wallpaperSubcommand() {
    std::vector<Option> options = liveOptions();
    options.push_back({"at-login", "", "Go on without what the flags name, if it has been removed"});
    return {"wallpaper",
            "Show it behind the desktop's windows",
            runWallpaper,
            "[EFFECT]",
            wallpaperScopes,
            options,
            "It takes no input, and rests while it cannot be seen. `idleglow wallpaper enable` starts it at "
            "each login."};
}

Subcommand wallpaperEnableSubcommand() {
    return {"wallpaper enable",
            "Make it this desktop's wallpaper, now and at each login",
            enableWallpaper,
            "[EFFECT]",
            wallpaperScopes,
            withFolderOptions({ChangeList::option()}),
            "Its other flags are kept for the wallpaper."};
}

Subcommand wallpaperDisableSubcommand() {
    return {"wallpaper disable",   "Stop the wallpaper, now and at login", disableWallpaper, "", 0,
            {ChangeList::option()}};
}

} // namespace glow
