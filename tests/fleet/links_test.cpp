#include "mosquitto.hpp"
#include "support/expect.hpp"
#include "support/suite.hpp"

#include <QTcpServer>

#include <csignal>

using namespace testing;

namespace {

/// Writes NAME.pem and NAME.key, for the host "localhost", signed by `authority` or else by itself.
bool issue(const Home& home, const QString& name, const QString& authority = {}) {
    const QString signing =
        authority.isEmpty()
            ? ""
            : QString(" -CA %1.pem -CAkey %1.key -addext basicConstraints=CA:FALSE").arg(authority);
    const QString command =
        "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -subj /CN=%1 "
        "-addext subjectAltName=DNS:localhost -out %1.pem -keyout %1.key";
    return home.execute("openssl", (command.arg(name) + signing).split(' ')).status == 0;
}

bool keepsDrawing(const LiveShow& show) {
    Client owner(show);
    const int before = owner.call("stats.get")["frames"].toInt();
    return owner.call("effect.select", {{"id", "test-card-2"}}).error == 0 &&
           owner.call("stats.get")["frames"].toInt() > before;
}

} // namespace

class Links : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void logInWithAPasswordFromAFileAsNotepadSavesIt() {
        const Home files;
        QCOMPARE(files.execute("mosquitto_passwd", {"-c", "-b", "users", "wall", "open sesame"}).status, 0);
        Broker broker("password_file " + files.path("users"));
        Screen screen(mqttConfig(broker.url(), "one", "username = 'wall'\npassword = 'guess'"));
        QVERIFY(screen.logs("it refused the login; check username and password"));
        QVERIFY(!screen.show.log().contains("guess"));

        screen.home.write(configPath,
                          mqttConfig(broker.url(), "one", "username = 'wall'\npassword_file = 'secret'"));
        QVERIFY(screen.logs("there is no file " + screen.home.path(".config/idleglow/secret")));
        screen.home.write(".config/idleglow/secret", "\xEF\xBB\xBFopen sesame\r\n");
        QVERIFY(broker.comesOnline("one"));
    }

    void checkTheBrokersCertificateAndShowTheirOwn() {
        const Home files;
        QVERIFY(issue(files, "ca") && issue(files, "other") && issue(files, "broker", "ca") &&
                issue(files, "screen", "ca"));
        Broker broker(QString("allow_anonymous true\nrequire_certificate true\ncafile %1/ca.pem\n"
                              "certfile %1/broker.pem\nkeyfile %1/broker.key")
                          .arg(files.path()));
        const auto config = [&](const QString& host, const QString& authority, bool identified = true) {
            return mqttConfig(
                QString("mqtts://%1:%2").arg(host).arg(broker.port()), "one",
                (authority.isEmpty() ? "" : "ca_file = '" + files.path(authority) + "'\n") +
                    (identified
                         ? QString("cert_file = '%1.pem'\nkey_file = '%1.key'").arg(files.path("screen"))
                         : ""));
        };
        const auto refusal = [&](const QByteArray& text) {
            return files.run({"ctl", "--fleet", "all", "--config", files.write("ctl.toml", text)}).err;
        };
        VERIFY_HAS(refusal(config("localhost", "other.pem")), "its certificate is not trusted");
        VERIFY_HAS(refusal(config("localhost", "")), "its certificate is not trusted");
        VERIFY_HAS(refusal(config("127.0.0.1", "ca.pem")), "its certificate is for another host name");
        VERIFY_HAS(refusal(config("localhost", "ca.pem", false)), "cannot connect to the broker");
        VERIFY_HAS(refusal(mqttConfig(broker.url(), "one")), "mqtts://");

        const Screen screen(config("localhost", "ca.pem"));
        QVERIFY(broker.comesOnline("one"));
        QVERIFY(broker.call("effects.list").contains("result"));
    }

    void waitForABrokerThatIsNotThereYet() {
        Broker broker;
        broker.stop();
        Screen screen(mqttConfig(broker.url(), ""), {"--instance", "left"});
        QVERIFY(screen.logs("Connection refused"));
        QVERIFY(keepsDrawing(screen.show));
        broker.start();
        QVERIFY(screen.logs("-left\""));
        QCOMPARE(screen.show.log().count("Connection refused"), 1);
    }

    void toABrokerThatSaysNothingHoldNothingUp() {
        QTcpServer mute;
        QVERIFY(mute.listen(QHostAddress::LocalHost));
        Screen waiting(mqttConfig(QString("mqtts://127.0.0.1:%1").arg(mute.serverPort()), "one"));
        QVERIFY(eventually([&] { return mute.hasPendingConnections(); }));
        QVERIFY(keepsDrawing(waiting.show));
        QCOMPARE(waiting.show.stop(), 0);

        Broker broker;
        Screen joined(mqttConfig(broker.url(), "one"));
        QVERIFY(broker.comesOnline("one"));
        ::kill(static_cast<pid_t>(broker.pid()), SIGSTOP);
        QVERIFY(keepsDrawing(joined.show));
        QCOMPARE(joined.show.stop(), 0);
    }

    void thatAreStuckInANameLookUpHoldNothingUp() {
        Home home;
        home.environment.insert("LD_PRELOAD", buildPath("tests/fleet/libstuck-resolver.so"));
        home.write(configPath, mqttConfig("mqtt://localhost:1", "one"));
        LiveShow show(home, {testCard(), "--headless", "--size", "32x18", "--fps", "2"});
        QVERIFY(eventually([&] { return show.log().contains("stuck looking up localhost"); }));
        QVERIFY(keepsDrawing(show));
        VERIFY_HAS(home.run({"ctl", "--fleet", "all", "--timeout", "0.2"}).err, "does not answer");
        QCOMPARE(show.stop(), 0);
        VERIFY_HAS(show.log(), "OpenSSL is usable");
    }

    void noticeTwoScreensOfOneName() {
        Broker broker;
        Screen first(mqttConfig(broker.url(), "one"));
        QVERIFY(broker.comesOnline("one"));
        const QJsonValue run = broker.health("one").value("run");
        Screen second(mqttConfig(broker.url(), "one"));
        QVERIFY(first.logs("is also called \"one\"") && second.logs("is also called \"one\""));
        QVERIFY(eventually([&] { return broker.health("one")["duplicate"] == true; }));
        second.show.process.kill();
        QVERIFY(eventually([&] {
            const QJsonObject health = broker.health("one");
            return health["run"] == run && health["status"] == "online" && health["duplicate"] == false;
        }));
        QVERIFY(!first.show.log().contains("lost the broker"));
    }
};

IDLEGLOW_SUITE(Links)

#include "links_test.moc"
