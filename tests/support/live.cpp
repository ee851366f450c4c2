#include "support/live.hpp"

#include <QDeadlineTimer>
#include <QDir>
#include <QEventLoop>
#include <QJsonDocument>
#include <QNetworkProxy>
#include <QRegularExpression>
#include <QTimer>
#include <QtEndian>

#include <csignal>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

namespace testing {
namespace {

QByteArray procFile(qint64 pid, const QString& name) {
    QFile file(QStringLiteral("/proc/%1/%2").arg(pid).arg(name));
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

/// The fields of /proc/PID/stat after the name, from the state onwards.
QList<QByteArray> statusOf(qint64 pid) {
    const QByteArray status = procFile(pid, "stat");
    return status.mid(status.lastIndexOf(')') + 2).split(' ');
}

} // namespace

bool eventually(const std::function<bool()>& condition, int limitMs) {
    const QDeadlineTimer deadline(limitMs);
    QTimer wake;
    wake.start(10);
    while (!condition()) {
        if (deadline.hasExpired()) {
            return false;
        }
        QEventLoop().processEvents(QEventLoop::WaitForMoreEvents);
    }
    return true;
}

void endWithUs(QProcess& process) {
    process.setChildProcessModifier([] { prctl(PR_SET_PDEATHSIG, SIGTERM); });
}

QList<qint64> childrenOf(qint64 pid) {
    QList<qint64> children;
    for (const QString& name : QDir("/proc").entryList({"[0-9]*"}, QDir::Dirs)) {
        if (statusOf(name.toLongLong()).value(1).toLongLong() == pid) {
            children.append(name.toLongLong());
        }
    }
    return children;
}

QList<qint64> familyOf(qint64 pid) { return childrenOf(pid) << pid; }

void limitOpenFiles(int count) {
    rlimit limit{};
    getrlimit(RLIMIT_NOFILE, &limit);
    limit.rlim_cur = std::min<rlim_t>(count, limit.rlim_max);
    setrlimit(RLIMIT_NOFILE, &limit);
}

int descriptorCount(qint64 pid) {
    return QDir(QStringLiteral("/proc/%1/fd").arg(pid))
        .entryList(QDir::AllEntries | QDir::System | QDir::NoDotAndDotDot)
        .size();
}

qint64 residentBytes(qint64 pid) {
    return procFile(pid, "statm").split(' ').value(1).toLongLong() * sysconf(_SC_PAGESIZE);
}

void letPass(std::chrono::milliseconds time) {
    eventually([] { return false; }, static_cast<int>(time.count()));
}

double cpuSecondsOf(const QList<qint64>& pids) {
    double seconds = 0;
    for (const qint64 pid : pids) {
        seconds += cpuSecondsOf(pid);
    }
    return seconds;
}

double cpuSecondsOf(qint64 pid) {
    clockid_t clock = 0;
    timespec time{};
    if (clock_getcpuclockid(static_cast<pid_t>(pid), &clock) == 0) {
        clock_gettime(clock, &time);
    }
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) * 1e-9;
}

LiveShow::LiveShow(const Home& home, QStringList arguments) : home_(home) {
    if (!arguments.contains("--listen")) {
        arguments << "--listen"
                  << "127.0.0.1:0";
    }
    process.setProcessEnvironment(home.environment);
    process.setWorkingDirectory(home.path());
    process.setStandardInputFile(QProcess::nullDevice());
    endWithUs(process);
    process.start(programPath(), arguments);
    eventually([&] {
        link_ = QRegularExpression(R"((http\S+)\s)").match(output()).captured(1);
        return !link_.isEmpty() || process.state() == QProcess::NotRunning;
    });
}

LiveShow::~LiveShow() {
    if (stop() == -1) {
        process.kill();
        process.waitForFinished();
    }
}

QString LiveShow::ownerToken() const {
    return QString::fromUtf8(home_.read(".local/state/idleglow/token")).trimmed();
}

QString LiveShow::log() { return QString::fromUtf8(log_ += process.readAllStandardError()); }

QString LiveShow::output() { return QString::fromUtf8(output_ += process.readAllStandardOutput()); }

int LiveShow::stop() {
    process.terminate();
    const bool ended = eventually([&] { return process.state() == QProcess::NotRunning; });
    return ended && process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1;
}

Client::Client(int port, const QString& token) {
    QObject::connect(&socket, &QWebSocket::textMessageReceived, [this](const QString& text) {
        const QJsonObject message = QJsonDocument::fromJson(text.toUtf8()).object();
        if (message.contains("method")) {
            notifications.append(message["method"].toString());
            state = message["method"] == "state.changed" ? message["params"].toObject() : state;
            phone = message["method"] == "player.changed" ? message["params"].toObject() : phone;
        } else {
            responses_[message["id"].toInt()] = {message["result"], message["error"]["code"].toInt(),
                                                 message["error"]["message"].toString()};
        }
    });
    QObject::connect(&socket, &QWebSocket::binaryMessageReceived,
                     [this](const QByteArray& jpeg) { pictures.append(jpeg); });
    socket.setProxy(QNetworkProxy::NoProxy);
    bool connected = false;
    const auto waiting = QObject::connect(&socket, &QWebSocket::connected, [&] { connected = true; });
    socket.open(QUrl(QStringLiteral("ws://127.0.0.1:%1/rpc").arg(port)));
    eventually([&] { return connected || closed(); });
    QObject::disconnect(waiting);
    if (!token.isEmpty()) {
        hello = call("session.hello", {{"protocol", 1}, {"token", token}, {"name", "test"}});
    }
}

Client::~Client() { socket.disconnect(); }

int Client::send(const QString& method, const QJsonObject& params) {
    const QJsonObject request{{"jsonrpc", "2.0"}, {"id", ++lastId_}, {"method", method}, {"params", params}};
    socket.sendTextMessage(QJsonDocument(request).toJson(QJsonDocument::Compact));
    return lastId_;
}

Response Client::await(int id) {
    eventually([&] { return responses_.contains(id) || closed(); }, 60'000);
    return responses_.contains(id) ? responses_.take(id)
                                   : Response{{}, 1, "no answer: " + socket.closeReason()};
}

Response Client::call(const QString& method, const QJsonObject& params) {
    return await(send(method, params));
}

void Client::notify(const QString& method, const QJsonObject& params) {
    const QJsonObject request{{"jsonrpc", "2.0"}, {"method", method}, {"params", params}};
    socket.sendTextMessage(QJsonDocument(request).toJson(QJsonDocument::Compact));
}

QImage Client::screenshot() {
    return QImage::fromData(QByteArray::fromBase64(call("screenshot.get")["png"].toString().toLatin1()))
        .convertToFormat(QImage::Format_RGB32);
}

XServer::XServer(int width, int height, bool cursor, bool resets) {
    endWithUs(process_);
    process_.start("Xvfb", QStringList{"-displayfd", "1", "-screen", "0",
                                       QStringLiteral("%1x%2x24").arg(width).arg(height), "-nolisten", "tcp",
                                       cursor ? "-br" : "-nocursor", "-fbdir", folder_.path()} +
                               (resets ? QStringList() : QStringList{"-noreset"}));
    while (!process_.canReadLine() && process_.waitForReadyRead()) {
    }
    if (!process_.canReadLine()) {
        qFatal("Xvfb did not start: %s", process_.readAllStandardError().constData());
    }
    display_ = ":" + process_.readLine().trimmed();
    memory_.setFileName(folder_.filePath("Xvfb_screen0")); // in XWD format: a header, colours, and the pixels
    const uchar* dump = memory_.open(QIODevice::ReadOnly) ? memory_.map(0, memory_.size()) : nullptr;
    if (dump == nullptr) {
        qFatal("cannot map Xvfb's screen");
    }
    const auto field = [&](int index) { return qFromBigEndian<qint32>(dump + 4 * index); };
    screen_ = QImage(dump + field(0) + 12 * field(19), width, height, field(12), QImage::Format_RGB32);
}

XServer::~XServer() {
    process_.terminate();
    process_.waitForFinished();
}

} // namespace testing
