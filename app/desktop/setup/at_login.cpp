#include "desktop/setup/at_login.hpp"

#include "base/text.hpp"
#include "desktop/setup/blanking.hpp"
#include "desktop/setup/command_quoting.hpp"

#include <QDir>
#include <algorithm>
#include <array>

namespace glow {
namespace {

constexpr const char* idleAutostart = "autostart/idleglow-idle.desktop";

/// The first that Sway would find, since a new one would hide those after it.
Path swayConfig() {
    const Path home = QDir::homePath().toStdString();
    Path usual = usersConfigFolder() / "sway/config";
    for (const Path& path :
         {home / ".sway/config", usual, home / ".i3/config", usersConfigFolder() / "i3/config"}) {
        if (isOnDisk(path)) {
            return path;
        }
    }
    return usual;
}

std::string luaText(const std::string& text) {
    return '"' + joined(splitAt(joined(splitAt(text, '\\'), "\\\\"), '"'), "\\\"") + '"';
}

} // namespace

WantedChange desktopFileChange(const Path& path, const std::string& name,
                               const std::vector<std::string>& command, const std::string& rest) {
    const std::string exec = desktopExecLine(command);
    return {{Preference::Store::ownFile, path},
            "[Desktop Entry]\nType=Application\nName=idleglow " + name + "\n" + exec + "\n" + rest,
            exec};
}

WantedChange startAtLogin(const LoginProgram& program, const ChangeRecord& record,
                          std::vector<std::string>& notes) {
    const bool saver = program.kind == LoginProgram::Kind::saver;
    const auto addLine = [&](const Path& path, const std::string& line, const std::string& ifNew = {}) {
        const Preference file{
            .store = Preference::Store::addedLine, .place = path, .type = saver ? "" : "wallpaper"};
        return WantedChange{file, withOurLine(file, record.original(file).value_or(ifNew), line), line};
    };
    // Tiling desktops run no autostart files.
    const Path config = usersConfigFolder();
    if (desktopIs("sway") || !qEnvironmentVariableIsEmpty("SWAYSOCK")) {
        return addLine(swayConfig(), "exec" + tilingLine(program.command),
                       isOnDisk("/etc/sway/config") ? "include /etc/sway/config\n"
                                                    : "include /usr/local/etc/sway/config\n");
    }
    if (desktopIs("hyprland") &&
        isOnDisk(config / "hypr/hyprland.lua")) { // which it reads in place of the other
        return addLine(config / "hypr/hyprland.lua", R"(hl.on("hyprland.start", function() hl.exec_cmd()" +
                                                         luaText(shellLine(program.command)) + ") end)");
    }
    if (desktopIs("hyprland") && isOnDisk(config / "hypr/hyprland.conf")) {
        return addLine(config / "hypr/hyprland.conf",
                       "exec-once =" + joined(splitAt(tilingLine(program.command), '#'), "##"));
    }
    if (desktopIs("i3") && isOnDisk(config / "i3/config")) {
        return addLine(config / "i3/config", "exec --no-startup-id" + tilingLine(program.command));
    }
    if (std::ranges::none_of(std::array{"gnome", "kde", "mate", "xfce", "x-cinnamon", "lxqt", "lxde"},
                             desktopIs)) {
        notes.push_back("If this desktop runs no autostart files, start this at login: " +
                        shellLine(program.command));
    }
    return desktopFileChange(config / (saver ? idleAutostart : "autostart/idleglow-wallpaper.desktop"),
                             saver ? "screensaver" : "wallpaper", program.command, "NoDisplay=true\n");
}

bool startsIdleAtLogin(const Preference& preference) {
    return preference.store == Preference::Store::addedLine || preference.place.ends_with(idleAutostart);
}

} // namespace glow
