#include "sounds.hpp"
#include "support/program.hpp"
#include "support/suite.hpp"

using namespace testing;

namespace {

constexpr qsizetype danceFrameBytes = 160 * 96 * 4;

QByteArray danced(const Home& home, const QString& effect, const QString& sound) {
    return home
        .run({"render", effect, "--preset", "dance", "--size", "160x96", "--fps", "20", "--audio", sound,
              "-o", "-"})
        .out;
}

/// The mean over a frame's colour channels, from 0 to 1.
double meanOver(qsizetype frame, const std::function<int(qsizetype)>& valueAt) {
    double sum = 0;
    for (qsizetype index = 0; index < danceFrameBytes; ++index) {
        sum += index % 4 == 3 ? 0 : valueAt(frame * danceFrameBytes + index);
    }
    return sum / (danceFrameBytes * 0.75 * 255);
}

} // namespace

class Dance : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void eachBuiltInMovesToMusicWithoutFlashing_data() {
        QTest::addColumn<QString>("effect");
        for (const char* effect : {"doom-fire", "gpu-fire", "bouncy-ball", "ray-tracer"}) {
            QTest::newRow(effect) << effect;
        }
    }
    void eachBuiltInMovesToMusicWithoutFlashing() {
        QFETCH(QString, effect);
        const Home home;
        home.write("late.wav",
                   wavOf(record([music = tune()](double time) { return time < 2 ? 0 : music(time); }, 4)));
        home.write("silent.wav", wavOf(Samples(4 * soundRate)));
        const QByteArray music = danced(home, effect, "late.wav");
        const QByteArray silence = danced(home, effect, "silent.wav");
        QCOMPARE(music.size(), 80 * danceFrameBytes);
        QCOMPARE(silence.size(), music.size());
        QVERIFY(danced(home, effect, "late.wav") == music);
        QVERIFY(music.left(41 * danceFrameBytes) == silence.left(41 * danceFrameBytes));
        QVERIFY(silence.right(danceFrameBytes) != silence.mid(70 * danceFrameBytes, danceFrameBytes));

        const auto difference = [&](qsizetype at) { return std::abs(uchar(music[at]) - uchar(silence[at])); };
        QVERIFY2(meanOver(44, difference) > 0.01, QByteArray::number(meanOver(44, difference)));
        const auto brightness = [&](qsizetype at) { return uchar(music[at]); };
        for (int frame = 40; frame < 80; ++frame) {
            const double jump = meanOver(frame, brightness) - meanOver(frame - 1, brightness);
            QVERIFY2(std::abs(jump) < 0.08, QByteArray::number(jump));
        }
    }
};
IDLEGLOW_SUITE(Dance)
#include "dance_test.moc"
