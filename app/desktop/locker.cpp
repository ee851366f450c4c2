#include "desktop/locker.hpp"

#include "base/failure.hpp"
#include "base/text.hpp"
#include "desktop/child_program.hpp"
#include "desktop/message_bus.hpp"

#include <array>
#include <csignal>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace glow {
namespace {

/// For a locker that stays in the foreground, which gives no sign that it is ready.
constexpr std::chrono::seconds lockerStart{3};
/// For one that a command only asks for.
constexpr std::chrono::seconds lockerDrawing{1};

pid_t startShell(const std::string& command) {
    posix_spawnattr_t attributes{};
    sigset_t all{};
    sigfillset(&all);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &all);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGDEF);
    const std::array<const char*, 4> words{"sh", "-c", command.c_str(), nullptr};
    pid_t shell = 0;
    errno =
        posix_spawn(&shell, "/bin/sh", nullptr, &attributes, const_cast<char* const*>(words.data()), environ);
    posix_spawnattr_destroy(&attributes);
    return shell;
}

} // namespace

bool sessionIsLocked() {
    constexpr BusObject session{Bus::system, "org.freedesktop.login1", "/org/freedesktop/login1/session/auto",
                                "org.freedesktop.login1.Session"};
    return session.property("LockedHint").value_or(false).toBool();
}

std::string lockSession(const std::string& command) {
    if (sessionIsLocked()) {
        return {};
    }
    const std::string line = command.empty() ? "loginctl lock-session" : command;
    const pid_t shell = startShell(line);
    if (shell == 0) {
        return Failure::fromErrno("cannot run " + inQuotes(line)).what();
    }
    int status = 0;
    if (!holdsWithin(lockerStart, [&] { return ::waitpid(shell, &status, WNOHANG) == shell; })) {
        return {};
    }
    if (status != 0) {
        return inQuotes(line) + (WIFSIGNALED(status) ? " was killed"
                                 : WEXITSTATUS(status) == 127
                                     ? " was not found"
                                     : " failed with status " + std::to_string(WEXITSTATUS(status)));
    }
    // logind only passes the request on, and says that it worked even if nobody listens.
    if (command.empty() && !holdsWithin(lockerStart, sessionIsLocked)) {
        return "no locker answered `loginctl lock-session`; set lock_command to yours";
    }
    QThread::sleep(lockerDrawing.count());
    return {};
}

void notifyUrgently(const std::string& title, const std::string& text) {
    constexpr BusObject service{Bus::session, "org.freedesktop.Notifications",
                                "/org/freedesktop/Notifications", "org.freedesktop.Notifications"};
    constexpr uchar critical = 2;
    QDBusMessage message =
        service.message("Notify", {"idleglow", 0U, "dialog-warning", QString::fromStdString(title),
                                   QString::fromStdString(text).toHtmlEscaped(), QStringList(),
                                   QVariantMap{{"urgency", QVariant::fromValue(critical)}}, 0});
    message.setAutoStartService(true);
    connectionTo(Bus::session).call(message, QDBus::Block, 1000);
}

void closeOverview() {
    constexpr BusObject shell{Bus::session, "org.gnome.Shell", "/org/gnome/Shell", "org.gnome.Shell"};
    shell.setProperty("OverviewActive", false);
}

} // namespace glow
