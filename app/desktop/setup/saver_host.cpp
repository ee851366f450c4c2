#include "desktop/setup/saver_host.hpp"

#include "desktop/child_program.hpp"
#include "desktop/setup/blanking.hpp"
#include "desktop/x_session.hpp"

#include <QDir>

#include <array>

namespace glow {

std::optional<SaverHost> saverHostInUse() {
    const bool wayland = !qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") || desktopIs("sway") ||
                         qgetenv("XDG_SESSION_TYPE") == "wayland";
    if (wayland) {
        return SaverHost::idle;
    }
    if (XSession().runsXScreenSaver()) {
        return SaverHost::xscreensaver;
    }
    if (desktopIs("mate") && !findProgram("mate-screensaver").empty()) {
        return SaverHost::mate;
    }
    if (desktopIs("xfce") && !findProgram("xfce4-screensaver").empty()) {
        return SaverHost::xfce;
    }
    const bool ownLocker = desktopIs("gnome") || desktopIs("kde") || desktopIs("x-cinnamon");
    if (!ownLocker && QDir::home().exists(".xscreensaver") && !findProgram("xscreensaver").empty()) {
        return SaverHost::xscreensaver;
    }
    const bool session = isX11Session() || !qEnvironmentVariableIsEmpty("XDG_CURRENT_DESKTOP");
    return session ? std::optional(SaverHost::idle) : std::nullopt;
}

std::string nameOf(SaverHost host) {
    return std::array{"XScreenSaver", "MATE", "Xfce", "`idleglow idle`"}.at(static_cast<std::size_t>(host));
}

} // namespace glow
