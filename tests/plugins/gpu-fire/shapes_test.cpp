#include "cube.hpp"
#include "fingers.hpp"
#include "stencil.hpp"
#include "support/suite.hpp"

#include <QRect>

using namespace gpu_fire;

class Shapes : public QObject {
    Q_OBJECT

    static constexpr Size map{200, 100};

    /// Of the cells that burn well, with y growing downwards.
    static QRect boundsOf(const Stencil& stencil) {
        QRect bounds;
        for (int index = 0; index < map.width * map.height; ++index) {
            if (stencil[index][3] > 127) {
                bounds |= QRect(index % map.width, map.height - 1 - index / map.width, 1, 1);
            }
        }
        return bounds;
    }

    static Stencil written(const std::string& text, const std::string& font = "DejaVu Sans") {
        return textStencil({text, font, 0xFFFFFF}, map, 0.8);
    }

private Q_SLOTS:
    void textFillsItsShareInAnyScript() {
        for (const char* text : {"idleglow", "Пожар", "φωτιά", "שריפה", "حريق", "ცეცხლი"}) {
            const QRect bounds = boundsOf(written(text));
            QVERIFY2(std::abs(bounds.width() - 160) < 7 || std::abs(bounds.height() - 80) < 7, text);
            QVERIFY2(std::abs(bounds.center().x() - 100) < 4, text);
        }
    }

    void joinedScriptsAreShaped() {
        // Three Arabic letters, then the same as the forms that they take in a word, then kept apart.
        QCOMPARE(boundsOf(written("\u0644\u0647\u0628")), boundsOf(written("\uFEDF\uFEEC\uFE90")));
        QVERIFY(written("\u0644\u0647\u0628") != written("\u0644\u200C\u0647\u200C\u0628"));
    }

    void aLongTextIsWrappedToBeLarger() {
        QVERIFY(boundsOf(written("the quick brown fox jumps over the lazy dog again")).height() > 45);
    }

    void markupIsOnlyText() { QVERIFY(boundsOf(written("<b>I</b>")).width() > 150); }

    void theFontIsChosenButItsSizeIsNot() {
        QVERIFY(written("a", "DejaVu Serif") != written("a"));
        QVERIFY(written("a", "DejaVu Sans 9000") == written("a"));
    }

    void oddTextAndFontsAreHarmless() {
        QVERIFY(boundsOf(written(" \n\t ")).isEmpty());
        QVERIFY(!boundsOf(written("a\xFF\xC0", "\xFF,,@=")).isEmpty());
        QVERIFY(!boundsOf(written("a", "")).isEmpty());
        for (const Size size : {Size{1, 24}, Size{4096, 24}}) {
            const Stencil stencil = textStencil({std::string(1024, 'W'), "Sans", 0}, size, 0.1);
            QCOMPARE(stencil.size(), static_cast<std::size_t>(size.width * size.height));
        }
    }

    void aPictureWithTransparencyBurnsWhereItIsOpaque() {
        const std::vector<std::uint32_t> pixels{0xFF000000, 0x00FFFFFF, 0x80FF0000};
        QCOMPARE(fuelPictureFrom({3, 1}, pixels).pixels,
                 (std::vector<std::uint32_t>{0xFF000000, 0, 0x80800000}));
    }

    void anOpaquePictureBurnsWhereItIsNotDark() {
        const std::vector<std::uint32_t> pixels{0xFF000000, 0xFF0000FF, 0xFF404040};
        QCOMPARE(fuelPictureFrom({3, 1}, pixels).pixels,
                 (std::vector<std::uint32_t>{0, 0xFF0000FF, 0xC0404040}));
    }

    void aLargePictureIsShrunkAndKeepsItsAspect() {
        const FuelPicture fuelPicture =
            fuelPictureFrom({4100, 100}, std::vector<std::uint32_t>(4100 * 100, 0xFFFFFFFF));
        QCOMPARE(fuelPicture.size, (Size{1367, 34}));
        QCOMPARE(boundsOf(imageStencil(fuelPicture, map, 0.8)).size(), QSize(160, 4));
    }

    void aPictureStaysUpright() {
        const FuelPicture topLeft{{2, 2}, {0xFFFF0000, 0, 0, 0}};
        const Stencil stencil = imageStencil(topLeft, map, 1);
        QCOMPARE(stencil[95 * map.width + 55], (Rgba{255, 0, 0, 255}));
        QCOMPARE(stencil[5 * map.width + 55], Rgba{});
    }

    void theCubeStaysOnTheScreenAndTurnsSmoothlyAfterAWeek() {
        for (int tick = 0; tick < 500; ++tick) {
            for (const Segment& edge : cubeEdges(tick * 0.37, tick % 2 == 0 ? map : Size{30, 100}, 1)) {
                QVERIFY(std::min({edge.from.x, edge.from.y, edge.to.x, edge.to.y}) >= 0);
                QVERIFY(std::max({edge.from.x, edge.from.y, edge.to.x, edge.to.y}) <= 1);
            }
        }
        const Spot before = cubeEdges(604'800, map, 1)[0].from;
        const Spot after = cubeEdges(604'800 + 1 / 60.0, map, 1)[0].from;
        const float moved = std::hypot(after.x - before.x, after.y - before.y);
        QVERIFY(moved > 0 && moved < 0.01);
    }

    void trailsDoNotPileUpInAPause() {
        Fingers fingers;
        fingers.press({}, {}, false);
        for (int move = 0; move < 5000; ++move) {
            fingers.move({}, {0.5F, 0.25F});
        }
        QVERIFY(fingers.takeTrails().burning.size() < 1000);
        QCOMPARE(fingers.takeTrails().burning.at(0).to.y, 0.25F);
    }
};

IDLEGLOW_SUITE(Shapes)
#include "shapes_test.moc"
