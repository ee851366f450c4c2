// A real live show, a client for it, and an X server to put it on.
#pragma once

#include "support/program.hpp"

#include <QFile>
#include <QJsonArray>
#include <QProcess>
#include <QWebSocket>

#include <functional>

namespace testing {

/// Runs the event loop until `condition` holds, and returns whether it came to. The limit is generous, since
/// only a failing test waits it out.
bool eventually(const std::function<bool()>& condition, int limitMs = 30'000);

/// Call before starting it: it is then ended even if this process aborts.
void endWithUs(QProcess& process);

QList<qint64> childrenOf(qint64 pid);
/// A process and its children, such as a host and its runners.
QList<qint64> familyOf(qint64 pid);
int descriptorCount(qint64 pid);
/// Sets the soft limit, for this process and those that it starts from now on.
void limitOpenFiles(int count);
qint64 residentBytes(qint64 pid);
/// User and system time of all its threads.
double cpuSecondsOf(qint64 pid);
double cpuSecondsOf(const QList<qint64>& pids);
/// Runs the event loop meanwhile. It is for benchmarks, since a test waits on a condition.
void letPass(std::chrono::milliseconds time);

class LiveShow {
public:
    /// Runs `idleglow` with these arguments, on a free loopback port unless they give --listen, and waits
    /// until it has printed its link or ended.
    LiveShow(const Home& home, QStringList arguments);
    ~LiveShow();

    /// Empty if it did not start.
    QString link() const { return link_; }
    int port() const { return QUrl(link_).port(); }
    QString ownerToken() const;
    qint64 pid() const { return process.processId(); }

    /// All that it has written so far.
    QString log();
    QString output();
    /// Sends SIGTERM, and returns the exit status; -1 if it crashed or did not end.
    int stop();

    QProcess process;

private:
    const Home& home_;
    QString link_;
    QByteArray log_;
    QByteArray output_;
};

struct Response {
    QJsonValue result;
    int error = 0; ///< 1 if no answer came
    QString message;

    QJsonValue operator[](const QString& key) const { return result[key]; }
};

class Client {
public:
    /// Connects, and says hello unless `token` is empty.
    Client(int port, const QString& token);
    /// As the owner.
    explicit Client(const LiveShow& show) : Client(show.port(), show.ownerToken()) {}
    ~Client();

    Response call(const QString& method, const QJsonObject& params = {});
    void notify(const QString& method, const QJsonObject& params);
    /// Sends without waiting, and returns the id to wait for.
    int send(const QString& method, const QJsonObject& params = {});
    Response await(int id);

    QImage screenshot();
    bool closed() const { return socket.state() == QAbstractSocket::UnconnectedState; }

    QWebSocket socket;
    Response hello;
    QJsonObject state;         ///< from the last state.changed
    QJsonObject phone;         ///< from the last player.changed
    QStringList notifications; ///< their names, in order
    QList<QByteArray> pictures;

private:
    int lastId_ = 0;
    QMap<int, Response> responses_;
};

/// Xvfb, for as long as this lives.
class XServer {
public:
    /// With `cursor`, a capture shows it. One that `resets` does so whenever its last client leaves.
    XServer(int width, int height, bool cursor = false, bool resets = false);
    ~XServer();

    /// Puts the programs that `home` starts on this display.
    void offerTo(Home& home) const { home.environment.insert("DISPLAY", display_); }
    const QString& display() const { return display_; }
    /// What the screen shows now.
    QImage capture() const {
        return screen_.convertToFormat(QImage::Format_RGB888).convertToFormat(QImage::Format_RGB32);
    }
    QRgb pixel(int x, int y) const { return screen_.pixel(x, y) | 0xFF000000; }

private:
    QTemporaryDir folder_;
    QProcess process_;
    QString display_;
    QFile memory_;
    QImage screen_; ///< a view of the server's own pixels
};

} // namespace testing
