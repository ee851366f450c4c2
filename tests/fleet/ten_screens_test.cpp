#include "mosquitto.hpp"
#include "support/expect.hpp"
#include "support/suite.hpp"

#include <csignal>
#include <deque>

using namespace testing;

/// Its functions share the fleet, and each leaves it as the next expects.
class TenScreens : public QObject {
    Q_OBJECT

    Broker broker_;
    Home desk_;
    std::deque<Screen> screens_;

    Finished ctl(const QString& group, const QStringList& words = {}) const {
        return desk_.run(QStringList{"ctl", "--fleet", group} + words);
    }

    bool allComeOnline() {
        bool online = true;
        for (int index = 0; index < 10; ++index) {
            online = online && broker_.comesOnline(QString("s%1").arg(index));
        }
        return online;
    }

    QJsonObject stateOf(int index) {
        return Client(screens_.at(index).show).call("state.get").result.toObject();
    }

private Q_SLOTS:
    void initTestCase() {
        VERIFY_HAS(ctl("all").err, "--fleet needs a broker");
        desk_.write(configPath, mqttConfig(broker_.url(), "", ""));
        VERIFY_HAS(ctl("all").err, "no screen has joined");
        for (int index = 0; index < 10; ++index) {
            screens_.emplace_back(
                mqttConfig(broker_.url(), QString("s%1").arg(index),
                           QString("role = 'owner'\ngroups = '%1'").arg(index < 4 ? "hall" : "yard")));
        }
        QVERIFY(allComeOnline());
    }

    void areListed() {
        const QJsonArray list = QJsonDocument::fromJson(ctl("all", {"--json"}).out).array();
        QCOMPARE(list.size(), 10);
        QCOMPARE(list[9]["screen"], "s9");
        QCOMPARE(list[9]["state"]["effect"], "test-card");
        const Finished hall = ctl("hall");
        QCOMPARE(hall.status, 0);
        QCOMPARE(hall.out.count("online  test-card"), 4);
        QCOMPARE(ctl("#").status, 2);
        QCOMPARE(ctl("cellar").status, 1);
    }

    void takeACommandByGroupOrByName() {
        const Finished selected = ctl("hall", {"select", "test-card-2", "rows=3"});
        QCOMPARE(selected.out, "s0: ok\ns1: ok\ns2: ok\ns3: ok\n");
        QCOMPARE(selected.status, 0);
        QCOMPARE(stateOf(3)["params"].toObject()["rows"], 3);
        QCOMPARE(stateOf(4)["effect"], "test-card");

        const QJsonArray answers = QJsonDocument::fromJson(ctl("s5", {"pause", "--json"}).out).array();
        QCOMPARE(answers.size(), 1);
        QCOMPARE(answers[0]["result"]["paused"], true);

        const Finished wrong = ctl("all", {"select", "nothing"});
        QCOMPARE(wrong.out.count("error: unknown effect"), 10);
        QCOMPARE(wrong.status, 2);
    }

    void comeBackAfterTheBrokerRestarts() {
        broker_.stop();
        QVERIFY(screens_.front().logs("lost the broker"));
        VERIFY_HAS(ctl("all").err, "cannot connect to the broker");
        QCOMPARE(Client(screens_.back().show).call("effect.select", {{"id", "test-card-2"}}).error, 0);
        broker_.start();
        QVERIFY(allComeOnline());
        QCOMPARE(broker_.lastObject("idleglow/screen/s9/state")["effect"], "test-card-2");
        QCOMPARE(ctl("all", {"resume"}).out.count(": ok\n"), 10);
    }

    void areAllAskedBeforeAnyHasAnswered() {
        const auto signalFirstThree = [&](int signal) {
            for (int index = 0; index < 3; ++index) {
                ::kill(static_cast<pid_t>(screens_.at(index).show.pid()), signal);
            }
        };
        signalFirstThree(SIGSTOP);
        QProcess asking;
        asking.setProcessEnvironment(desk_.environment);
        endWithUs(asking);
        asking.start(programPath(), {"ctl", "--fleet", "hall", "pause", "--timeout", "1h"});
        const bool lastWasAsked =
            eventually([&] { return broker_.lastObject("idleglow/screen/s3/state")["paused"] == true; });
        const Finished silent = ctl("s0", {"pause", "--timeout", "2"});
        signalFirstThree(SIGCONT);
        QVERIFY(lastWasAsked);
        QCOMPARE(silent.out, "s0: silent: no answer in 2 s\n");
        QCOMPARE(silent.status, 1);
        QVERIFY(asking.waitForFinished());
        QCOMPARE(asking.exitCode(), 0);
    }

    void areOfflineOnceKilledOrEnded() {
        screens_[4].show.process.kill();
        QCOMPARE(screens_[5].show.stop(), 0);
        QVERIFY(eventually([&] {
            return broker_.health("s4")["status"] == "offline" && broker_.health("s5")["status"] == "offline";
        }));
        const Finished paused = ctl("yard", {"pause"});
        QCOMPARE(paused.out, "s4: offline\ns5: offline\ns6: ok\ns7: ok\ns8: ok\ns9: ok\n");
        QCOMPARE(paused.status, 1);
    }
};

IDLEGLOW_SUITE(TenScreens)

#include "ten_screens_test.moc"
