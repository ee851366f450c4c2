// The real parts of a desktop session, each for as long as its object lives.
#pragma once

#include "support/live.hpp"

namespace testing {

/// Puts an ordinary user's rights before a command, if we are root.
QStringList asOrdinaryUser(const QStringList& command);
void handToOrdinaryUser(const Home& home);

/// A copy of the program and its parts under `prefix`, which anyone may run. Returns the program.
QString installInto(const Home& home, const QString& prefix);
/// A shell script, ahead of anything else on the home's PATH.
void offerProgram(Home& home, const QString& name, const QByteArray& script);

QByteArray commandLineOf(qint64 pid);
bool hasEnded(qint64 pid);
/// The first process below `pid` whose command line has this in it, or 0.
qint64 descendantOf(qint64 pid, const QByteArray& words);

class Background {
public:
    Background(const Home& home, const QStringList& command);
    ~Background();

    qint64 pid() const { return process.processId(); }
    bool ended() const { return process.state() == QProcess::NotRunning; }
    /// All that it has written so far, to either stream.
    QString said() { return QString::fromUtf8(said_ += process.readAll()); }

    QProcess process;

private:
    QByteArray said_;
};

/// It is both the session's bus and the system's for the programs that `home` starts. It starts no services.
class PrivateBus {
public:
    explicit PrivateBus(Home& home);
    QString address;

private:
    Background daemon_;
};

/// Xfce's settings daemon, on the home's bus.
class Xfconf {
public:
    explicit Xfconf(const Home& home);
    /// Runs xfconf-query on the screensaver's channel.
    Finished operator()(const QString& words) const;

private:
    const Home& home_;
    Background daemon_;
};

/// Headless, with its log at the most detailed.
class Sway : public Background {
public:
    Sway(Home& home, const QString& config = {});
    QByteArray ask(const QStringList& command) const { return home_.execute("swaymsg", command).out; }

private:
    const Home& home_;
};

/// systemd's end of NOTIFY_SOCKET.
class NotifySocket {
public:
    NotifySocket(Home& home, bool abstract);
    ~NotifySocket();
    /// Every line so far.
    QStringList heard();

private:
    int socket_;
    QStringList heard_;
};

/// Gives this process the home's variables, for as long as it lasts.
class WithinSession {
public:
    explicit WithinSession(const Home& home) { adopt(home.environment); }
    ~WithinSession() { adopt(before_); }

private:
    static void adopt(const QProcessEnvironment& environment);
    QProcessEnvironment before_ = QProcessEnvironment::systemEnvironment();
};

} // namespace testing
