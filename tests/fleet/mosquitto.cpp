#include "mosquitto.hpp"

#include <QRandomGenerator>
#include <QStandardPaths>
#include <QTcpServer>

namespace testing {

int unusedPort() {
    // Below those that the system hands out, so that none is taken while its broker restarts.
    QTcpServer probe;
    while (!probe.listen(QHostAddress::LocalHost, QRandomGenerator::global()->bounded(12'000, 32'000))) {
    }
    return probe.serverPort();
}

Broker::Broker(const QString& config) : port_(unusedPort()), ownPort_(unusedPort()) {
    // Started as root, it would otherwise become a user who cannot read the test's files.
    home_.write("mosquitto.conf", QString("user root\nper_listener_settings true\nset_tcp_nodelay true\n"
                                          "listener %1 127.0.0.1\nallow_anonymous true\n"
                                          "listener %2 127.0.0.1\n%3\n")
                                      .arg(ownPort_)
                                      .arg(port_)
                                      .arg(config)
                                      .toUtf8());
    endWithUs(server_);
    endWithUs(listener_);
    start();
}

void Broker::start() {
    const QString program = QStandardPaths::findExecutable("mosquitto", {"/usr/sbin", "/usr/local/sbin"});
    server_.start(program.isEmpty() ? "mosquitto" : program, {"-c", home_.path("mosquitto.conf")});
    QByteArray log;
    if (!eventually([&] { return (log += server_.readAllStandardError()).contains(" running"); })) {
        qFatal("mosquitto did not start: %s", log.constData());
    }
    heard_.clear();
    publish("test/ready", "yes", true);
    listener_.start("mosquitto_sub",
                    {"-h", "127.0.0.1", "-p", QString::number(ownPort_), "-t", "#", "-F", "%t %x"});
    if (!comesTo("test/ready", "yes")) {
        qFatal("mosquitto_sub did not start");
    }
}

void Broker::stop() {
    for (QProcess* process : {&listener_, &server_}) {
        process->kill();
        process->waitForFinished();
    }
}

void Broker::publish(const QString& topic, const QByteArray& payload, bool retained) const {
    const QStringList where{"-h", "127.0.0.1", "-p", QString::number(ownPort_), "-q", "1", "-t", topic};
    const QStringList what =
        payload.isEmpty() ? QStringList{"-n"} : QStringList{"-f", home_.write("payload", payload)};
    const Finished sent =
        home_.execute("mosquitto_pub", where + what + (retained ? QStringList{"-r"} : QStringList()));
    if (sent.status != 0) {
        qFatal("mosquitto_pub failed: %s", qPrintable(sent.err));
    }
}

QJsonObject Broker::exchange(const QString& topic, const QByteArray& payload) {
    const QString replies = "idleglow/screen/one/reply";
    const qsizetype before = heard(replies).size();
    publish(topic, payload);
    eventually([&] { return heard(replies).size() > before; });
    return QJsonDocument::fromJson(heard(replies).value(before)).object();
}

QJsonObject Broker::call(const QString& method, const QJsonObject& params) {
    const QJsonObject request{{"jsonrpc", "2.0"}, {"id", method}, {"method", method}, {"params", params}};
    return exchange("idleglow/screen/one/command", QJsonDocument(request).toJson());
}

QList<QByteArray> Broker::heard(const QString& topic) {
    while (listener_.canReadLine()) {
        const QList<QByteArray> parts = listener_.readLine().trimmed().split(' ');
        heard_[parts.front()].append(QByteArray::fromHex(parts.value(1)));
    }
    return heard_.value(topic);
}

QStringList Broker::kept() {
    const QByteArray mark = QByteArray::number(heard("test/mark").size());
    publish("test/mark", mark); // so that all before it has been heard
    comesTo("test/mark", mark);
    QStringList topics = heard_.keys();
    topics.removeIf([this](const QString& topic) {
        return topic.startsWith("test/") || topic.endsWith("/command") || topic.endsWith("/reply") ||
               heard_[topic].back().isEmpty();
    });
    return topics;
}

QByteArray Broker::last(const QString& topic) {
    const QList<QByteArray> all = heard(topic);
    return all.isEmpty() ? "(nothing)" : all.back();
}

bool Broker::comesTo(const QString& topic, const QByteArray& payload) {
    return eventually([&] { return last(topic) == payload; });
}

bool Broker::comesOnline(const QString& screen) {
    return eventually([&] { return health(screen).value("status") == "online"; }, 60'000);
}

QByteArray mqttConfig(const QString& url, const QString& name, const QString& more) {
    return QString("[mqtt]\nurl = '%1'\n%2\n%3\n")
        .arg(url, name.isEmpty() ? "" : "name = '" + name + "'", more)
        .toUtf8();
}

Screen::Screen(const QByteArray& config, const QStringList& flags)
    : configFile(home.write(configPath, config)),
      show(home,
           QStringList{testCard(), "--headless", "--size", "32x18", "--fps", "2", "--fade", "0"} + flags) {}

bool Screen::logs(const QString& text) {
    const bool found = eventually([&] { return show.log().contains(text); });
    if (!found) {
        qWarning("its log is: %s", qPrintable(show.log()));
    }
    return found;
}

} // namespace testing
