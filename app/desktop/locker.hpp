// Hands the session over to the desktop's own locker.
#pragma once

#include <string>

namespace glow {

/// As logind knows it. Not every locker tells it.
bool sessionIsLocked();

/// Runs the shell command, or by default asks logind, and returns once the locker has had time to cover the
/// screens. It returns what went wrong, or nothing. The locker outlives this process.
std::string lockSession(const std::string& command);

/// Shows a notification that stays until it is dismissed, if the desktop has those.
void notifyUrgently(const std::string& title, const std::string& text);

/// How a saver that has handed over ends.
constexpr int lockedExitStatus = 3;

/// While GNOME's overview is open, as it is after each login, even a full-screen window is a thumbnail.
void closeOverview();

} // namespace glow
