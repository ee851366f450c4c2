#include "support/expect.hpp"
#include "support/program.hpp"
#include "support/suite.hpp"
#include <QJsonArray>
#include <QJsonDocument>

using namespace testing;

/// Scenes, filters and transitions in `render`, with real plugins.
class SceneRenders : public QObject {
    Q_OBJECT

    static Rendered render(const Home& home, const QByteArray& layers,
                           const QStringList& flags = {"--frames", "2"}) {
        const QString file = home.write("work/s.json", "{\"format\": 1, \"layers\": [\n" + layers + "]}");
        return home.render(
            QStringList{"--scene", file, "--size", "128x72", "--plugin-dir", buildPath("tests/card")} +
            flags);
    }

    static QRgb middle(const Rendered& rendered) {
        return rendered.image.isNull() ? 0 : rendered.image.pixel(64, 36) & 0xFFFFFF;
    }

    static QStringList builtIn(const Home& home, const QString& role) {
        QStringList ids;
        for (const auto& effect : QJsonDocument::fromJson(home.run({"list", "--json"}).out).array()) {
            if (effect.toObject()["role"] == role) {
                ids << effect.toObject()["id"].toString();
            }
        }
        return ids;
    }

    static void writeInverter(const Home& home) {
        home.write(
            "work/invert.fs",
            "/*{\"INPUTS\": [{\"NAME\": \"inputImage\", \"TYPE\": \"image\"}]}*/\n"
            "void main() { vec4 c = IMG_THIS_PIXEL(inputImage); gl_FragColor = vec4(1.0 - c.rgb, c.a); }");
    }

private Q_SLOTS:
    void anIsfFilterWorksOnItsLayerOrOnAllBelow() {
        const Home home;
        writeInverter(home);
        const QByteArray cards =
            R"({"effect": "test-card"}, {"effect": "test-card-2", "place": [0.75, 0, 0.25, 1])";
        const Rendered own = render(home, cards + R"(, "filters": [{"effect": "invert.fs"}]})");
        QCOMPARE(middle(own), 0x404080U);
        QCOMPARE(own.image.pixel(110, 36), 0xFF3F7FBFU);
        const Rendered all = render(home, cards + R"(}, {"effect": "invert.fs"})");
        QCOMPARE(middle(all), 0xBFBF7FU);
        QCOMPARE(all.image.pixel(110, 36), 0xFF3F7FBFU);
        QCOMPARE(all.image.pixel(1, 1), 0xFF00FFFFU); // the red corner is still at the top left
    }

    void aFilterKeepsItsLayersTransparency() {
        const Home home;
        writeInverter(home);
        QImage logo(128, 72, QImage::Format_ARGB32);
        logo.fill(0x80FF0000);
        QVERIFY(logo.save(home.path("work/logo.png")));
        const QColor seen(middle(render(
            home,
            R"({"effect": "picture", "params": {"file": "logo.png"}, "filters": [{"effect": "invert.fs"}]})")));
        QVERIFY2(seen.red() <= 1 && std::abs(seen.green() - 128) <= 1, qPrintable(seen.name()));
    }

    void eachBuiltInFilterChangesTheLivePicture() {
        const Home home;
        const QByteArray fire = R"({"effect": "doom-fire", "preset": "classic", "params": {"speed": 120})";
        const QStringList flags{"--frames", "8", "--fps", "10"};
        QList<QImage> seen{render(home, fire + "}", flags).image};
        for (const QString& id : builtIn(home, "filter")) {
            const Rendered filtered =
                render(home, fire + ", \"filters\": [{\"effect\": \"" + id.toUtf8() + "\"}]}", flags);
            QVERIFY2(filtered.status == 0 && !seen.contains(filtered.image), qPrintable(id + filtered.err));
            seen << filtered.image;
        }
        QVERIFY(seen.size() > 10);
    }

    void eachBuiltInTransitionGoesFromOnePictureToTheOther() {
        const Home home;
        const QStringList ids = builtIn(home, "transition");
        QCOMPARE(ids.size(), 6);
        for (const QString& id : ids) {
            home.write(
                ".config/idleglow/config.toml",
                "[playlists.p]\nitems = [\"test-card@1s\", \"test-card-2@9s\"]\nfade = 1\ntransition = \"" +
                    id.mid(3).toUtf8() + "\"");
            const Finished run =
                home.run({"render", "--playlist", "p", "--duration", "2.5s", "--fps", "2", "--size", "64x36",
                          "--plugin-dir", buildPath("tests/card"), "-o", "f-%d.png"});
            QVERIFY2(run.status == 0, qPrintable(run.err));
            const auto frame = [&](int index) { return QImage(home.path(QString("f-%1.png").arg(index))); };
            QVERIFY(frame(5).isNull());
            QVERIFY2(frame(2) == frame(0) && frame(3) != frame(2) && frame(3) != frame(4), qPrintable(id));
            QCOMPARE(frame(4).pixel(32, 18), 0xFFC08040U);
        }
    }

    void theClassicsCanDropTheirBackgrounds() {
        const Home home;
        for (const QString effect : {"doom-fire", "gpu-fire", "bouncy-ball", "ray-tracer"}) {
            const auto corner = [&](const char* transparent) {
                const Rendered both = render(
                    home,
                    QString(R"({"effect": "test-card"}, {"effect": "%1", "params": {"transparent": %2}})")
                        .arg(effect, transparent)
                        .toUtf8(),
                    {"--frames", "10"});
                return both.image.isNull() ? 0 : both.image.pixel(12, 3);
            };
            QCOMPARE(corner("true"), 0xFF404080U);
            const QRgb opaque = corner("false");
            QVERIFY2(opaque != 0 && opaque != 0xFF404080U, qPrintable(effect));
        }
    }

    void eachShippedSceneRepeatsExactly() {
        const Home home;
        for (const char* name :
             {"Arcade", "Deep gyroscope", "Light trails", "Mandala", "Northern bounce", "Rainy clock"}) {
            const QStringList flags{"--scene", name, "--size", "96x54", "--frames", "4"};
            const Rendered first = home.render(flags);
            QVERIFY2(first.status == 0 && first.err.isEmpty(), qPrintable(first.err));
            QCOMPARE(home.render(flags).image, first.image);
        }
    }

    void whatIsMissingOrWrongFailsARenderByItsLine() {
        const Home home;
        for (const auto& [layer, error] :
             {std::pair(R"({"effect": "gone"})", "s.json:3: layers[1].effect"),
              {R"({"effect": "picture", "params": {"file": "gone.png"}})", "s.json:3: layers[1].params.file"},
              {R"({"effect": "text", "params": {"size": 900}})", "s.json:3: layers[1].params.size"},
              {R"({"effect": "text", "filters": [{"effect": "aurora"}]})",
               "is a generator, and not a filter"}}) {
            const Rendered failed = render(home, QByteArray("{\"effect\": \"test-card\"},\n") + layer);
            QVERIFY(failed.status > 0);
            VERIFY_HAS(failed.err, error);
        }
    }

    void setActsOnTheMainLayer() {
        const Home home;
        QCOMPARE(middle(render(home, R"({"effect": "test-card"}, {"id": "main", "effect": "test-card-2"})",
                               {"--frames", "1", "--set", "color=#123456"})),
                 0x123456U);
    }
};

IDLEGLOW_SUITE(SceneRenders)
#include "render_test.moc"
