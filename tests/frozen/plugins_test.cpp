#include "support/program.hpp"
#include "support/suite.hpp"

constexpr const char* orangeUnderNegative =
    R"({"format": 1, "layers": [{"effect": "text", "params": {"text": " ", "background": "#ff8000"}},)"
    R"({"effect": "negative"}]})";

class OldPlugins : public QObject {
    Q_OBJECT

    testing::Home home_;

    testing::Rendered render(const QStringList& words, const QString& release = "v1") const {
        QFETCH_GLOBAL(QString, suffix);
        return home_.render(words + QStringList{"--plugin-dir",
                                                testing::buildPath("tests/frozen/" + release + suffix),
                                                "--size", "64x32", "--fps", "10", "--frames", "4"});
    }

private Q_SLOTS:
    void initTestCase_data() {
        QTest::addColumn<QString>("suffix");
        QTest::newRow("as they were built") << "";
        QTest::newRow("rebuilt") << "-today";
    }

    void theCAbiCarriesValuesInputAndTime() {
        const auto shown =
            render({"echo", "--seed", "7", "--preset", "low", "--script",
                    testing::sourcePath("tests/frozen/v1/script.jsonl"), "--set",
                    "file=" + testing::sourcePath("tests/frozen/v1/home/data/idleglow/media/dot.png")});
        QCOMPARE(shown.err, "");
        const QJsonObject expected{{"bool", 1},
                                   {"int", -4},
                                   {"float", 2},
                                   {"choice", 1},
                                   {"text", "5 shipped"},
                                   {"point", "0.25 -1"},
                                   {"file", "3x2 ff336699"},
                                   {"trigger", "fired"},
                                   {"seed", 7},
                                   {"output", "64x32 8x2"},
                                   {"key", "KeyW"},
                                   {"pointer", "0.25 0.75 1"},
                                   {"time", "2 0.3 0.1"}};
        QCOMPARE(shown.readouts, expected);
        QCOMPARE(shown.image.pixel(63, 31), 0xFF123456);
        QCOMPARE(shown.image.pixel(0, 31), 0xFF000000);
    }

    void cellsAreDrawn() { QCOMPARE(render({"letters"}).image.pixel(9, 9), 0xFF204060); }

    void glIsDrawn() { QCOMPARE(render({"cleared"}).image.pixel(9, 9), 0xFF00FF00); }

    void filesAreEffects() {
        QCOMPARE(render({home_.write("a.swatch", "c0ffee")}).image.pixel(9, 9), 0xFFC0FFEE);
    }

    void aFilterChangesWhatIsBelowIt() {
        const QString scene = home_.write("scene.json", orangeUnderNegative);
        QCOMPARE(render({"--scene", scene}, "v2").image.pixel(32, 16), 0xFF007FFF);
    }

    void aGameAndATransitionDraw() {
        for (const QString id : {"tennis", "doors"}) {
            const testing::Rendered shown = render({id}, "v2");
            QCOMPARE(shown.err, "");
            QSet<QRgb> colors;
            for (int place = 0; place < 64 * 32; ++place) {
                colors << shown.image.pixel(place % 64, place / 64);
            }
            QVERIFY(colors.size() > 10);
        }
    }
};

IDLEGLOW_SUITE(OldPlugins)
#include "plugins_test.moc"
