#include "live/own_saver.hpp"

#include "desktop/locker.hpp"
#include "display/window/user_return.hpp"
#include "live/live_windows.hpp"

#include <ctime>

namespace glow {
namespace {

/// It counts the time for which the machine was suspended.
double secondsSinceBoot() {
    timespec time{};
    ::clock_gettime(CLOCK_BOOTTIME, &time);
    return static_cast<double>(time.tv_sec) + 1e-9 * static_cast<double>(time.tv_nsec);
}

} // namespace

int runOwnSaver(const Arguments& arguments, const DisplayProbe& probe) {
    const double began = secondsSinceBoot();
    const WindowApplication application(probe);
    LiveShow show(arguments, {}, Workspace::Config::saver);
    LiveWindows windows(show, probe, {});
    show.start();
    UserReturn user([] { QCoreApplication::exit(); });

    std::optional<std::string> lockProblem; // empty text once it has locked
    const auto warn = [&] {
        for (ShowWindow* window :
             lockProblem && !lockProblem->empty() ? windows.windows() : std::vector<ShowWindow*>()) {
            window->announce(QObject::tr("Not locked"), QString::fromStdString(*lockProblem));
        }
    };
    // It takes no events meanwhile. So neither input nor a signal can remove the windows before the locker is
    // up.
    const auto lockIfDue = [&] {
        const std::optional<double> after = show.settings().lockSeconds;
        if (lockProblem || !after || secondsSinceBoot() - began < *after) {
            return;
        }
        lockProblem = lockSession(show.settings().lockCommand);
        if (lockProblem->empty()) {
            QCoreApplication::exit();
            return;
        }
        logLine("the screen is NOT locked: " + *lockProblem);
        notifyUrgently("The screen was not locked", *lockProblem);
        warn();
    };
    QTimer locking;
    locking.callOnTimeout(lockIfDue);
    locking.start(std::chrono::milliseconds(500));
    const Subscription arranging = windows.arranged.add([&] {
        user.movement.forget();
        warn();
    });
    closeOverview();
    windows.group().show();
    announceRemote(show);
    const int status = LiveShow::run();
    lockIfDue();
    return !lockProblem ? status : lockProblem->empty() ? lockedExitStatus : 1;
}

} // namespace glow
