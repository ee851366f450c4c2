#include "cli/session_programs.hpp"

#include "desktop/child_program.hpp"
#include "live/config_validator.hpp"

#include <algorithm>
#include <csignal>
#include <unistd.h>

namespace glow {
namespace {

constexpr std::chrono::seconds sessionProgramTimeout{10};

std::string programHolding(SessionLock lock) {
    return lock == SessionLock::idle ? "`idleglow idle`" : "`idleglow wallpaper`";
}

} // namespace

void stopSessionPrograms(SessionLock lock, const std::vector<int>& processes, ChangeList& changes) {
    for (const int process : processes) {
        if (!changes.dryRun() && process > 0 && ::kill(process, SIGTERM) == 0) {
            holdsWithin(sessionProgramTimeout,
                        [&] { return std::ranges::count(sessionLockHolders(lock), process) == 0; });
        }
        changes.add("stop", programHolding(lock) + ", process " + std::to_string(process));
    }
}

std::string startSessionProgram(SessionLock lock, const std::vector<std::string>& command,
                                ChangeList& changes) {
    if (!changes.dryRun()) {
        QProcess program;
        setCommand(program, command);
        program.setWorkingDirectory("/");
        program.setStandardInputFile(QProcess::nullDevice());
        program.setStandardOutputFile(QProcess::nullDevice());
        program.setStandardErrorFile(QProcess::nullDevice());
        if (!program.startDetached() ||
            !holdsWithin(sessionProgramTimeout, [lock] { return sessionLockHolder(lock).has_value(); })) {
            return "it ended at once; run " + programHolding(lock) + " to see why";
        }
    }
    changes.add("start", programHolding(lock));
    return {};
}

void refuseSudo(const std::string& what) {
    if (::getuid() == 0 && qEnvironmentVariable("SUDO_USER", "root") != u"root") {
        throw Failure::invalid("a " + what + " is each user's own; run this without sudo");
    }
}

void checkFlaggedContent(const Arguments& arguments, Workspace::Config config) {
    Settings flagged;
    applyAssignments(flagged, arguments.settings, {});
    if (!flagged.content.empty()) {
        Workspace workspace(arguments, config);
        workspace.scan();
        ConfigValidator(workspace).check(flagged.content);
    }
}

} // namespace glow
