#include "live/wallpaper.hpp"

#include "desktop/desktop_icons.hpp"
#include "desktop/locker.hpp"
#include "desktop/session_lock.hpp"
#include "desktop/setup/plasma_desktop.hpp"
#include "desktop/x_session.hpp"
#include "live/live_windows.hpp"
#include "wayland/layer_surface.hpp"

namespace glow {
namespace {

/// GNOME has no layer-shell, but keeps Xwayland's desktop windows behind the rest.
void choosePlatform() {
    if (qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY")) {
        return;
    }
    if (LayerSurface::offeredOn(nullptr)) {
        qputenv("QT_QPA_PLATFORM", "wayland");
    } else if (XSession().hasDesktopWindows()) {
        qputenv("QT_QPA_PLATFORM", "xcb");
    } else {
        throw Failure::system("this compositor lets no program draw its background: it has neither "
                              "layer-shell nor desktop windows through Xwayland");
    }
}

} // namespace

int runWallpaper(const Arguments& arguments) {
    if (arguments.has("at-login")) {
        qputenv(unattendedVariable, "1");
    }
    choosePlatform();
    const DisplayProbe probe =
        probeDisplayFor(Workspace::readSettings(arguments, Workspace::Config::wallpaper));
    if (!probe.problem.empty()) {
        throw Failure::system("the wallpaper needs a display, and there is none (" + probe.problem +
                              "); start it in a desktop session");
    }
    const WindowApplication application(probe);
    const Subscription alone = holdSessionLock(SessionLock::wallpaper);
    if (const auto other = alone ? std::nullopt : sessionLockHolder(SessionLock::wallpaper)) {
        throw Failure::system("a wallpaper already runs in this session, as process " +
                              std::to_string(*other) + "; end that, or run `idleglow wallpaper disable`");
    }
    const Subscription raising =
        probe.platform == "wayland" && plasmaIsClear() ? keepPlasmaInFront() : nullptr;
    LiveShow show(arguments, {}, Workspace::Config::wallpaper);
    LiveWindows windows(show, probe, {});
    show.start();
    windows.group().show();
    announceRemote(show);

    const auto x = probe.platform == "xcb" ? std::make_unique<XSession>() : nullptr;
    const auto icons = x ? std::make_unique<DesktopIcons>() : nullptr;
    QTimer covering;
    covering.callOnTimeout([&] {
        const bool locked = sessionIsLocked();
        std::vector<std::uint32_t> ids;
        for (ShowWindow* window : windows.windows()) {
            ids.push_back(static_cast<std::uint32_t>(window->winId()));
            window->setCovered(locked || (x && x->isCovered(ids.back())));
        }
        if (icons) {
            icons->showThrough(ids);
        }
    });
    covering.start(coveringPoll);
    return LiveShow::run();
}

} // namespace glow
