#include "support/expect.hpp"
#include "support/live.hpp"
#include "support/program.hpp"
#include "support/suite.hpp"

using namespace testing;

/// The text, the clock and the picture.
class OverlayEffects : public QObject {
    Q_OBJECT

    /// Round all that is not black.
    static QRect inkOf(const QImage& image) {
        QRect ink;
        for (int y = 0; y < image.height(); ++y) {
            for (int x = 0; x < image.width(); ++x) {
                ink |= qGray(image.pixel(x, y)) > 40 ? QRect(x, y, 1, 1) : QRect();
            }
        }
        return ink;
    }

    static QImage draw(const Home& home, const QString& effect, const QStringList& settings,
                       const QStringList& flags = {"--frames", "1"}) {
        QStringList words = QStringList{effect, "--size", "320x180"} + flags;
        for (const QString& each : settings) {
            words << "--set" << each;
        }
        return home.render(words).image;
    }

private Q_SLOTS:
    void textFitsItsBoxHoweverLongItIs() {
        const Home home;
        for (const QString& text : {QString("Hi"), QString("Two for one ").repeated(80),
                                    QString("W").repeated(40), QString("Ångström\nשלום")}) {
            const QRect ink =
                inkOf(draw(home, "text", {"text=" + text, "size=100", "outline=8", "font=DejaVu Sans Bold"}));
            QVERIFY2(QRect(1, 1, 318, 178).contains(ink) && (ink.width() > 240 || ink.height() > 80),
                     qPrintable(text));
        }
    }

    void textIsNeverMarkup() {
        const Home home;
        QVERIFY(draw(home, "text", {"text=<b>a</b>"}) != draw(home, "text", {"text=a"}));
    }

    void whatNoFontCoversIsReported() {
        const Home home;
        VERIFY_HAS(home.render({"text", "--frames", "1", "--set", "text=a\U000F1234"}).err,
                   "no installed font has these characters");
        VERIFY_HAS(home.render({"text", "--frames", "1", "--set", "font=Nonesuch Bold"}).err,
                   "Nonesuch is not installed");
        QCOMPARE(home.render({"text", "--frames", "1"}).err, "");
    }

    void aTickerMovesAgainstTheDirectionOfItsScript() {
        const Home home;
        for (const auto& [text, sign] : {std::pair("Hi", -1), {"של", 1}}) {
            const auto at = [&, words = text](const char* frames) {
                return draw(home, "text",
                            {QString("text=") + words, "ticker=true", "size=15", "speed=1", "shadow=0"},
                            {"--fps", "4", "--frames", frames});
            };
            const QImage first = at("1");
            const QImage later = at("2");
            int shift = -12;
            while (shift < 12 && first.copy(20, 0, 280, 180) != later.copy(20 + shift, 0, 280, 180)) {
                ++shift;
            }
            QVERIFY2(shift * sign > 2 && shift * sign < 12, qPrintable(QString::number(shift)));
        }
    }

    void theClockFollowsTheLocale() {
        Home home;
        home.environment.insert("LC_ALL", "en_US.UTF-8");
        const QImage american = draw(home, "clock", {});
        const QImage german = draw(home, "clock", {"locale=de_DE"});
        home.environment.insert("LC_ALL", "de_DE.UTF-8");
        QCOMPARE(draw(home, "clock", {}), german);
        QVERIFY(american != german);
        QVERIFY(draw(home, "clock", {}, {"--frames", "2", "--fps", "0.1"}) == german);
        QVERIFY(draw(home, "clock", {}, {"--frames", "8", "--fps", "0.1"}) != german);
    }

    void aPictureIsShownPixelForPixelAndDrifts() {
        const Home home;
        QImage picture(320, 180, QImage::Format_RGB32);
        for (int index = 0; index < 320 * 180; ++index) {
            picture.setPixel(index % 320, index / 320, 0xFF606060 | index * 2654435761U);
        }
        QVERIFY(picture.save(home.path("p.png")));
        const QImage shown = draw(home, "p.png", {});
        QCOMPARE(shown.size(), picture.size());
        QVERIFY(
            std::equal(picture.constBits(), picture.constBits() + picture.sizeInBytes(), shown.constBits()));
        const QRect first = inkOf(draw(home, "p.png", {"drift=true"}));
        const QRect later = inkOf(draw(home, "p.png", {"drift=true"}, {"--frames", "8", "--fps", "0.1"}));
        QVERIFY(first != later && first.size() == later.size());
    }

    void stillOverlaysPresentNothing() {
        const Home home;
        const QString scene = home.write(
            "s.json",
            R"({"format": 1, "layers": [{"effect": "picture"}, {"effect": "text", "filters": [{"effect": "ascii"}]}]})");
        const LiveShow show(home, {"--scene", scene, "--headless", "--size", "320x180"});
        Client owner(show);
        QVERIFY(eventually([&] {
            const QJsonValue frames = owner.call("stats.get")["frames"];
            QTest::qWait(500);
            return frames.isDouble() && owner.call("stats.get")["frames"] == frames;
        }));
    }
};

IDLEGLOW_SUITE(OverlayEffects)
#include "overlays_test.moc"
