#include "audio/sounds.hpp"
#include "support/card_show.hpp"
#include "support/suite.hpp"

#include <QJsonArray>
#include <QJsonDocument>
#include <QTest>

using namespace testing;

class InTime : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aRenderKeepsTheTunesTempoAndRepeats() {
        const Home home;
        home.write("tune.wav", wavOf(record(tune(), 10)));
        const QStringList flags{testCard(), "--size",           "16x16", "--fps", "20", "--audio", "tune.wav",
                                "--follow", "level=phase,0.5,0"};
        const QJsonObject heard = home.render(flags).readouts;
        QVERIFY2(std::abs(heard["heard_bpm"].toDouble() - 120) < 1, QJsonDocument(heard).toJson());
        QVERIFY2(std::abs(heard["level"].toDouble() - 0.95) < 0.04,
                 QJsonDocument(heard).toJson()); // 50 ms before a beat
        QCOMPARE(home.render(flags).readouts, heard);
    }

    void aRenderedPlaylistChangesOnTheBarAndAShaderReadsThePhase() {
        const Home home;
        home.write(".config/idleglow/config.toml",
                   "[playlists.p]\nfade = 0\nduration = '1bar'\nitems = ['test-card', 'test-card-2']\n");
        home.write("tempo.jsonl", R"({"time": 0, "method": "tempo.set", "params": {"bpm": 60}})");
        const QStringList flags{"--size",   "32x32",       "--fps",        "10",
                                "--script", "tempo.jsonl", "--plugin-dir", buildPath("tests/card"),
                                "--frames"};
        QCOMPARE(home.render(flags + QStringList{"40", "--playlist", "p"}).image.pixel(16, 16), 0xFF404080);
        QCOMPARE(home.render(flags + QStringList{"42", "--playlist", "p"}).image.pixel(16, 16), 0xFFC08040);
        home.write("beat.frag",
                   "void mainImage(out vec4 c, vec2 p) { c = vec4(igPhase, igBar, igBpm / 255.0, 1); }");
        QCOMPARE(home.render(flags + QStringList{"13", "beat.frag"}).image.pixel(16, 16) & 0xFFFEFF,
                 qRgb(51, 76, 60) & 0xFFFEFF);
    }

    void aTypedTempoReachesTheEffectAndTheDelayOutlastsARestart() {
        CardShow card;
        QCOMPARE(card.owner.call("audio.get")["bpm"], 0);
        QCOMPARE(card.owner.call("tempo.set", {{"bpm", 10}}).error, -32602);
        QCOMPARE(card.owner.call("tempo.set", {{"bpm", 128}})["source"], "manual");
        QCOMPARE(card.owner.call("tempo.half")["bpm"], 64);
        QCOMPARE(card.owner.call("audio.get")["bpm"], 64);
        QVERIFY(eventually([&] { return card.readout("heard_bpm") == 64; }));
        QCOMPARE(card.owner
                     .call("playlists.save",
                           {{"name", "p"}, {"items", QJsonArray{"test-card"}}, {"duration", "8bars"}})
                     .error,
                 0);
        const QJsonValue playing = card.owner.call("playlist.play", {{"name", "p"}})["playlist"];
        QCOMPARE(playing["duration"], 30); // 32 beats at 64 a minute
        QVERIFY(playing["remaining"].toDouble() <= 30);
        card.owner.call("tempo.delay", {{"ms", 80}});
        card.show.stop();
        const LiveShow again(card.home, {testCard(), "--headless"});
        QCOMPARE(Client(again).call("tempo.get")["screen_delay"], 80);
    }
};

IDLEGLOW_SUITE(InTime)
#include "timing_test.moc"
