#include "desktop/child_program.hpp"

#include <QDeadlineTimer>
#include <QStandardPaths>
#include <QThread>

#include <csignal>
#include <sys/prctl.h>

namespace glow {

Path findProgram(const std::string& name) {
    return QStandardPaths::findExecutable(QString::fromStdString(name)).toStdString();
}

ProgramAnswer askProgram(const std::vector<std::string>& command, std::chrono::milliseconds limit) {
    QProcess process;
    setCommand(process, command);
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("LC_ALL", "C.UTF-8");
    environment.remove("LANGUAGE");
    process.setProcessEnvironment(environment);
    process.setStandardInputFile(QProcess::nullDevice());
    process.start();
    if (!process.waitForStarted()) {
        return {false, command.front() + " is not installed"};
    }
    if (!process.waitForFinished(static_cast<int>(limit.count()))) {
        endProgram(process, {});
        return {false, command.front() + " did not answer"};
    }
    const bool succeeded = process.exitStatus() == QProcess::NormalExit && process.exitCode() == 0;
    return {succeeded, (succeeded ? process.readAllStandardOutput() : process.readAllStandardError())
                           .trimmed()
                           .toStdString()};
}

void setCommand(QProcess& process, const std::vector<std::string>& command) {
    QStringList words;
    for (const std::string& word : command) {
        words.append(QString::fromStdString(word));
    }
    process.setProgram(words.takeFirst());
    process.setArguments(words);
}

void keepAsChild(QProcess& process) {
    process.setProcessChannelMode(QProcess::ForwardedChannels);
    process.setInputChannelMode(QProcess::ForwardedInputChannel);
    process.setChildProcessModifier([] { ::prctl(PR_SET_PDEATHSIG, SIGTERM); });
}

void endProgram(QProcess& process, std::chrono::milliseconds grace) {
    if (process.state() != QProcess::NotRunning) {
        process.terminate();
        if (!process.waitForFinished(static_cast<int>(grace.count()))) {
            process.kill();
            process.waitForFinished();
        }
    }
}

bool holdsWithin(std::chrono::seconds time, const std::function<bool()>& condition) {
    for (const QDeadlineTimer deadline(time); !deadline.hasExpired(); QThread::msleep(20)) {
        if (condition()) {
            return true;
        }
    }
    return false;
}

void whenEnded(QProcess& process, const std::function<void(const std::string& problem)>& ended) {
    QObject::connect(&process, &QProcess::finished, [ended](int status, QProcess::ExitStatus how) {
        ended(how == QProcess::CrashExit ? "was killed"
              : status != 0              ? "failed with status " + std::to_string(status)
                                         : "");
    });
    QObject::connect(&process, &QProcess::errorOccurred, [&process, ended](QProcess::ProcessError error) {
        if (error == QProcess::FailedToStart) {
            ended("could not start: " + process.errorString().toStdString());
        }
    });
}

} // namespace glow
