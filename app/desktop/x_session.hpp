// What an X server knows of idleness, blanking and power, on a connection of our own.
#pragma once

#include <QPoint>

#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <vector>

struct xcb_connection_t;

namespace glow {

/// False for Xwayland, which sees only its own clients' input, and cannot control the screen.
bool isX11Session();

/// With no server, or without the needed extension, a query returns false and a request does nothing.
class XSession {
public:
    XSession();
    ~XSession();

    bool connected() const;
    /// Can be read when the server has gone.
    int descriptor() const;

    std::optional<std::chrono::milliseconds> idleTime() const;
    QPoint pointer() const;

    /// Until this object ends.
    void suspendBlanking() const;
    /// By any client.
    bool blankingSuspended() const;
    /// The idle time after which the server first blanks the screen or powers it down.
    std::optional<std::chrono::seconds> blankingTime() const;

    bool hasDpms() const;
    bool asleep() const;
    /// Without DPMS it blanks the screen instead.
    void setPowered(bool powered);

    std::vector<std::string> screenNames() const;

    /// Whether the windows above this one hide nearly all of it.
    bool isCovered(std::uint32_t window) const;
    /// Whether a window manager runs that keeps desktop windows behind the rest.
    bool hasDesktopWindows() const;

    bool runsXScreenSaver() const { return xScreenSaverWindow() != 0; }
    /// Resets the idle time, unless that would bring up the unlock dialog. Unlike xscreensaver-command, it
    /// leaves a sleeping screen asleep.
    void putOffXScreenSaver() const;

private:
    std::uint32_t xScreenSaverWindow() const;

    std::unique_ptr<xcb_connection_t, void (*)(xcb_connection_t*)> connection_;
    std::uint32_t root_ = 0;
    bool borrowedDpms_ = false; ///< it was disabled, and is enabled only to power down
};

} // namespace glow
