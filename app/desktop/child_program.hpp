// Other programs: finding them, asking them something, and keeping them as children.
#pragma once

#include "base/files.hpp"

#include <QProcess>

namespace glow {

/// On the PATH. Empty if it is not there.
Path findProgram(const std::string& name);

struct ProgramAnswer {
    bool succeeded = false;
    std::string output; ///< trimmed; after a failure, its complaint
};

/// Runs it to its end, untranslated. One that takes longer than `limit` is killed.
ProgramAnswer askProgram(const std::vector<std::string>& command,
                         std::chrono::milliseconds limit = std::chrono::seconds(20));

void setCommand(QProcess& process, const std::vector<std::string>& command);
/// It writes where we do, and is sent SIGTERM if we die.
void keepAsChild(QProcess& process);
/// SIGTERM, and after `grace`, SIGKILL. It waits.
void endProgram(QProcess& process, std::chrono::milliseconds grace);

/// Waits for what another program does. It runs no event loop meanwhile.
bool holdsWithin(std::chrono::seconds time, const std::function<bool()>& condition);

/// Calls `ended` when it has ended or could not start: with what went wrong, or with nothing.
void whenEnded(QProcess& process, const std::function<void(const std::string& problem)>& ended);

} // namespace glow
