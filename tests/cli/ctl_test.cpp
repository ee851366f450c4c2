#include "support/card_show.hpp"
#include "support/expect.hpp"
#include "support/suite.hpp"

#include <QJsonArray>
#include <QJsonDocument>

using testing::CardShow;
using testing::eventually;

class Ctl : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void itFindsTheLocalShowAndItsVerbsChangeIt() {
        CardShow card;
        const auto ctl = [&](const QStringList& words) { return card.home.run(QStringList{"ctl"} + words); };
        QCOMPARE(ctl({"select", "test-card-2", "level=0.25"}).status, 0);
        QCOMPARE(ctl({"set", "color=336699", "point=-0.5,1"}).status, 0);
        QCOMPARE(ctl({"screenshot", "shot.png"}).status, 0);
        QCOMPARE(QImage(card.home.path("shot.png")).pixel(100, 100), 0xFF336699);
        VERIFY_HAS(QString(ctl({"status"}).out).simplified(), "level 0.25 pattern plain point [-0.5,1]");
        QCOMPARE(QJsonDocument::fromJson(
                     ctl({"call", "params.set", R"({"values": {"rows": 4}})"}).out)["params"]["rows"],
                 4);
        QCOMPARE(QJsonDocument::fromJson(ctl({"next", "--json"}).out)["effect"], "aurora");
        const auto wrong = ctl({"set", "speed=-1"});
        QCOMPARE(wrong.status, 2);
        VERIFY_HAS(wrong.err, "speed takes a number from");
    }

    void aLocalFileIsUploadedWithTheFilesThatItNames() {
        CardShow card;
        card.home.write("m/box.obj", "mtllib box.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
        card.home.write("m/box.mtl", "newmtl a\nmap_Kd maps\\Wood.png\n");
        QImage(2, 2, QImage::Format_RGB32).save(card.home.write("m/maps/wood.png", {}));
        card.home.write("m/d.png", "private");
        QCOMPARE(card.home.run({"ctl", "select", "ray-tracer", "model=m/box.obj"}).err, "");
        QCOMPARE(card.readout("triangles"), 1);
        const QJsonArray media = card.owner.call("media.list").result.toArray();
        QCOMPARE(media.size(), 1);
        QCOMPARE(media[0]["companions"], (QJsonArray{"box.mtl", "wood.png"}));
        QCOMPARE(card.show.log(), "");
    }

    void mediaIsNotShownIfAValueIsWrong() {
        CardShow card;
        QImage(2, 2, QImage::Format_RGB32).save(card.home.path("dot.png"));
        QCOMPARE(card.home.run({"ctl", "upload", "dot.png"}).status, 0);
        const auto wrong = card.home.run({"ctl", "select", "dot.png", "nonsense=1"});
        QCOMPARE(wrong.status, 2);
        VERIFY_HAS(wrong.err, "nonsense");
        QCOMPARE(card.owner.call("state.get")["effect"].toString(), "test-card");
    }

    void statusSaysWhenAudioIsOnAndNothingIsHeard() {
        CardShow card;
        const auto status = [&] { return QString(card.home.run({"ctl", "status"}).out).simplified(); };
        QVERIFY(!status().contains(" audio "));
        card.owner.call("audio.set", {{"source", "no-such-device"}});
        QVERIFY(eventually([&] { return status().contains(" audio no-such-device: "); }));
    }

    void jsonIsWholeForStatusAndUploads() {
        CardShow card;
        const auto json = [&](const QStringList& words) {
            return QJsonDocument::fromJson(card.home.run(QStringList{"ctl", "--json"} + words).out);
        };
        QCOMPARE(json({"status"})["stats"]["restarts"], 0);
        QImage(2, 2, QImage::Format_RGB32).save(card.home.path("dot.png"));
        QCOMPARE(json({"upload", "dot.png"})[0]["id"], "dot.png");
        QCOMPARE(json({"load", "dance", "bouncy-ball"})["effect"], "bouncy-ball");
    }

    void watchPrintsEachChangeUntilItIsStopped() {
        CardShow card;
        QProcess watcher;
        watcher.setProcessEnvironment(card.home.environment);
        watcher.start(testing::programPath(), {"ctl", "watch"});
        QVERIFY(eventually([&] { return watcher.canReadLine(); }));
        watcher.readLine();
        card.set({{"text", "seen"}});
        QVERIFY(eventually([&] { return watcher.canReadLine(); }));
        QCOMPARE(QJsonDocument::fromJson(watcher.readLine())["params"]["text"], "seen");
        watcher.terminate();
        QVERIFY(watcher.waitForFinished());
        QCOMPARE(watcher.exitCode(), 0);
    }

    void anotherUserPairsByALinkAndKeepsTheToken() {
        const CardShow card;
        const QString printed = card.home.run({"pair"}).out;
        VERIFY_HAS(printed, "▀");
        const QString link = QRegularExpression(R"(http://\S+)").match(printed).captured();
        const testing::Home other;
        QCOMPARE(other.run({"ctl", "status", "--url", link, "--token-file", "t"}).status, 0);
        VERIFY_HAS(other.run({"ctl", "status", "--url", link}).err, "wrong, used, expired or revoked");
        VERIFY_HAS(
            other
                .run({"ctl", "devices", "--url",
                      QStringLiteral("ws://127.0.0.1:%1/rpc").arg(card.show.port()), "--token-file", "t"})
                .out,
            "ctl on ");
    }

    void aClosedPipeEndsItQuietlyAndAFullDiskDoesNot() {
        const CardShow card;
        const auto shell = [&](const QString& line) {
            return card.home.execute("sh", {"-c", line, testing::programPath()});
        };
        // The pipe's only reader, descriptor 3, is closed before the program starts.
        const auto closed = shell("mkfifo pipe && exec 3<>pipe 4>pipe 3<&- && exec \"$0\" ctl list >&4");
        QCOMPARE(closed.status, 1);
        QCOMPARE(closed.err, "");
        VERIFY_HAS(shell("exec \"$0\" ctl list >/dev/full").err, "cannot write to standard output");
    }

    void instancesAreApartAndADeadShowIsNotMistakenForOne() {
        const testing::Home home;
        const testing::LiveShow left(home, {"--headless", "--instance", "left", "bouncy-ball"});
        testing::LiveShow right(home, {"--headless", "--instance", "right", "doom-fire"});
        QVERIFY(home.run({"ctl", "--instance", "left"}).out.startsWith("bouncy-ball"));
        QVERIFY(home.run({"ctl", "--instance", "right"}).out.startsWith("doom-fire"));
        right.process.kill();
        right.process.waitForFinished();
        const auto none = home.run({"ctl", "status", "--instance", "right"});
        QCOMPARE(none.status, 1);
        VERIFY_HAS(none.err, "no show is running");
    }
};
IDLEGLOW_SUITE(Ctl)
#include "ctl_test.moc"
