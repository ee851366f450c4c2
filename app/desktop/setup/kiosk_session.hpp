// A display server with a show in it, as one service.
#pragma once

#include "base/listeners.hpp"
#include "desktop/service_notifier.hpp"
#include "desktop/setup/display_server.hpp"
#include "desktop/setup/hotplug_watcher.hpp"

#include <QProcess>
#include <QSocketNotifier>
#include <QTemporaryFile>

namespace glow {

/// A service that logs in is moved out of its own control group. systemd then hears only its main process,
/// and ends only that. So this passes on what the show says, and ends both the show and the server when it
/// ends.
class KioskSession {
public:
    KioskSession(DisplayServer server, const std::vector<std::string>& show);
    ~KioskSession();

    /// The show or the server has ended. It gets the error, or empty.
    ListenersOf<const std::string&> ended;

private:
    void startCage(const std::vector<std::string>& show);
    void startX(const std::vector<std::string>& show);
    void relay();
    void endShow();

    ServiceNotifier service_;
    FileHandle socket_;
    QSocketNotifier readable_;
    FileHandle showHandle_; ///< its pidfd, once it has sent a message: under cage it is not our child
    bool showStops_ = false;
    QTemporaryFile authority_;
    QProcess server_;
    QProcess show_;
    std::optional<HotplugWatcher> outputs_; ///< under X: cage does this itself
};

} // namespace glow
