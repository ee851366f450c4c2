// A real Mosquitto on loopback, someone who reads all that passes through it, and shows that join it.
#pragma once

#include "support/live.hpp"

#include <QJsonDocument>

namespace testing {

class Broker {
public:
    /// `config` is lines for mosquitto.conf about a second listener, which is the one that url() names.
    explicit Broker(const QString& config = "allow_anonymous true");
    ~Broker() { stop(); }

    /// It comes back on the same ports, with nothing retained.
    void start();
    void stop();
    qint64 pid() const { return server_.processId(); }
    int port() const { return port_; }
    QString url() const { return QString("mqtt://127.0.0.1:%1").arg(port_); }

    void publish(const QString& topic, const QByteArray& payload, bool retained = false) const;
    /// Publishes, and gives the next reply of the screen "one".
    QJsonObject exchange(const QString& topic, const QByteArray& payload);
    /// Calls a method of the screen "one".
    QJsonObject call(const QString& method, const QJsonObject& params = {});

    /// All that has been published to a topic since the broker started.
    QList<QByteArray> heard(const QString& topic);
    /// The topics that screens have published to, and that nobody has cleared since.
    QStringList kept();
    QByteArray last(const QString& topic);
    QJsonObject lastObject(const QString& topic) { return QJsonDocument::fromJson(last(topic)).object(); }
    QJsonObject health(const QString& screen) { return lastObject("idleglow/screen/" + screen + "/health"); }
    bool comesTo(const QString& topic, const QByteArray& payload);
    bool comesOnline(const QString& screen);

private:
    Home home_;
    int port_;
    int ownPort_;
    QProcess server_;
    QProcess listener_;
    QMap<QString, QList<QByteArray>> heard_;
};

/// An [mqtt] section, with `more` of its keys.
QByteArray mqttConfig(const QString& url, const QString& name, const QString& more = "role = 'owner'");
constexpr const char* configPath = ".config/idleglow/config.toml";

/// A small headless show of the test card, in a home of its own.
struct Screen {
    explicit Screen(const QByteArray& config, const QStringList& flags = {});
    bool logs(const QString& text);

    Home home;
    QString configFile;
    LiveShow show;
};

/// A port on loopback that nothing listens on.
int unusedPort();

} // namespace testing
