#include "listener.hpp"
#include "sounds.hpp"
#include "support/expect.hpp"
#include "support/suite.hpp"

#include <csignal>

using namespace testing;

namespace {

/// A real PulseAudio on the home's own socket. Its default output, "speakers", plays a bass note.
class PulseServer {
public:
    explicit PulseServer(const QuietHome& home) : home_(home) {
        home.write("server.pa", "load-module module-native-protocol-unix auth-anonymous=1 socket=" +
                                    home.path("socket").toUtf8() + "\n");
        process.setProcessEnvironment(home.environment);
        endWithUs(process);
        process.start("pulseaudio",
                      {"-n", "-F", home.path("server.pa"), "--daemonize=no", "--exit-idle-time=-1",
                       "--use-pid-file=no", "--realtime=no", "--high-priority=no", "--disable-shm=yes"});
        if (!eventually([&] { return home.execute("pactl", {"info"}).status == 0; })) {
            qFatal("pulseaudio did not start: %s", process.readAllStandardError().constData());
        }
        plugOutput("speakers", 100);
    }

    ~PulseServer() {
        process.kill();
        process.waitForFinished();
        QFile::remove(home_.path("socket"));
    }

    QString control(const QStringList& arguments) const {
        return home_.execute("pactl", arguments).out.trimmed();
    }

    void plugOutput(const QString& name, int hertz) {
        modules_[name] = control({"load-module", "module-null-sink", "sink_name=" + name, "norewinds=1"});
        play(name, hertz);
    }
    /// In place of the note before.
    void play(const QString& output, int hertz) {
        if (!note_.isEmpty()) {
            control({"unload-module", note_});
        }
        note_ =
            control({"load-module", "module-sine", "sink=" + output, "frequency=" + QString::number(hertz)});
    }
    void plugMicrophone(const QString& name, int hertz) {
        modules_[name] = control({"load-module", "module-sine-source", "source_name=" + name,
                                  "frequency=" + QString::number(hertz)});
    }
    void unplug(const QString& name) { control({"unload-module", modules_.take(name)}); }
    bool isRecorded() const { return !control({"list", "short", "source-outputs"}).isEmpty(); }

    QProcess process;

private:
    const Home& home_;
    QMap<QString, QString> modules_;
    QString note_;
};

constexpr const char* silenceNotice = "goes on in silence";

} // namespace

class Capture : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void nothingIsRecordedUntilTheOwnerAsks() {
        const QuietHome home;
        PulseServer server(home);
        server.plugMicrophone("desk", 6000);
        Listener listener(home);
        QVERIFY(listener.meter()["source"] == "off" && listener.meter()["listening"] == false);
        QVERIFY(!server.control({"list", "clients"}).contains("idleglow"));
        QCOMPARE(listener.sources(), QStringList({"off", "system", "mic", "speakers.monitor", "desk"}));
        QVERIFY(!server.isRecorded());

        QCOMPARE(listener.pick("system")["listening"], true);
        QVERIFY(listener.hears("bass"));
        QCOMPARE(listener.meter()["spectrum"].toArray().size(), 32);
        listener.pick("mic");
        QVERIFY(listener.hears("treble"));
        listener.pick("speakers");
        QVERIFY(listener.hears("bass"));
        QCOMPARE(listener.pick("off")["level"], 0);
        QVERIFY(eventually([&] { return !server.isRecorded(); }));
        QCOMPARE(listener.show.stop(), 0);
        QVERIFY(!listener.show.log().contains(silenceNotice));
    }

    void systemFollowsTheDefaultOutput() {
        const QuietHome home;
        PulseServer server(home);
        Listener listener(home, {"--audio", "system"});
        QVERIFY(listener.hears("bass"));
        listener.owner.notifications.clear();
        server.plugOutput("headphones", 1000);
        QVERIFY(eventually([&] { return listener.owner.notifications.contains("audio.changed"); }));
        server.control({"set-default-sink", "headphones"});
        QVERIFY(listener.hears("mid"));
        server.unplug("headphones");
        server.play("speakers", 100);
        QVERIFY(listener.hears("bass"));
    }

    void aDeviceThatGoesIsSilentUntilItReturnsAndNeverTheMicrophone() {
        for (const char* source : {"system", "speakers.monitor"}) {
            const QuietHome home;
            PulseServer server(home);
            server.plugMicrophone("desk", 6000);
            Listener listener(home, {"--audio", source});
            QVERIFY(listener.hears("bass"));
            server.unplug("speakers");
            QVERIFY(eventually([&] { return !listener.problem().isEmpty(); }));
            QVERIFY(listener.meter()["level"] == 0 && !server.isRecorded());
            server.plugOutput("speakers", 1000);
            QVERIFY(listener.hears("mid"));
            QCOMPARE(listener.show.log().count(silenceNotice), 1);
        }
    }

    void micIsNeverWhatTheComputerPlays() {
        const QuietHome home;
        PulseServer server(home);
        Listener listener(home);
        VERIFY_HAS(listener.pick("mic")["problem"].toString(), "there is no microphone");
        QVERIFY(!server.isRecorded());
        server.plugMicrophone("desk", 6000);
        QVERIFY(listener.hears("treble"));
        VERIFY_HAS(listener.pick("dusk")["problem"].toString(), "did you mean \"desk\"");
    }

    void theServerMayComeLateAndRestart() {
        const QuietHome home;
        Listener listener(home, {"--audio", "system"});
        for (const int outages : {1, 2}) {
            QVERIFY(eventually([&] { return listener.problem().contains("no sound server"); }));
            QCOMPARE(listener.meter()["level"], 0);
            QCOMPARE(listener.sources(), QStringList({"off", "system", "mic"}));
            const PulseServer server(home);
            QVERIFY(listener.hears("bass"));
            QCOMPARE(listener.show.log().count(silenceNotice), outages);
        }
    }

    void aServerThatHangsHoldsNothingUp() {
        const QuietHome home;
        const PulseServer server(home);
        Listener listener(home, {"--audio", "system"});
        QVERIFY(listener.hears("bass"));
        ::kill(static_cast<pid_t>(server.process.processId()), SIGSTOP);
        QVERIFY(eventually([&] { return listener.meter()["level"] == 0; }));
        const int picked = listener.owner.send("audio.set", {{"source", "system"}});
        QCOMPARE(listener.owner.call("state.get").error, 0);
        VERIFY_HAS(listener.owner.await(picked)["problem"].toString(), "does not answer");
        QCOMPARE(listener.show.stop(), 0);
    }

    void doctorNamesTheServerAndItsDevices() {
        const QuietHome home;
        VERIFY_HAS(home.run({"doctor", "--json"}).out, "No sound server answers");
        const PulseServer server(home);
        const QByteArray findings = home.run({"doctor", "--json"}).out;
        VERIFY_HAS(findings, "--audio speakers.monitor is Monitor of");
        VERIFY_HAS(findings, "ffmpeg can write MP4, WebM and GIF");
    }

    void aRestingShowRecordsOnlyForTheMeter() {
        const QuietHome home;
        const PulseServer server(home);
        Listener listener(home, {"--audio", "system"});
        QVERIFY(eventually([&] { return server.isRecorded(); }));
        QCOMPARE(listener.owner.call("display.set", {{"power", false}}).error, 0);
        QVERIFY(eventually([&] { return !server.isRecorded(); }));
        QVERIFY(listener.hears("bass"));
        QVERIFY(eventually([&] { return !server.isRecorded(); }));
        listener.owner.call("display.set", {{"power", true}});
        QVERIFY(eventually([&] { return server.isRecorded(); }));
    }
};
IDLEGLOW_SUITE(Capture)
#include "capture_test.moc"
