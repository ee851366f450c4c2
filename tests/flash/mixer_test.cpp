#include "engine/mixer.hpp"
#include "flash_counter.hpp"
#include "host/event_loop_clock.hpp"
#include "scene.hpp"
#include "support/live.hpp"
#include "support/suite.hpp"

using namespace glow;
using testing::eventually;

namespace {

double steadySeconds() {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

/// A mixer with a display on it, and a white frame to give it.
struct Watched {
    explicit Watched(bool cells = false) {
        testing::Scene{.hertz = 0, .one = 0xFFFFFFFF, .cells = cells}.draw(*frame, 0);
        mixer.mix({frame}, Rect::of(frame->size), frame->size);
    }

    void present(const Picture& picture, const Rect& part) {
        shown = picture;
        changed = part;
        counter.see(picture, steadySeconds());
    }

    std::shared_ptr<Frame> frame = std::make_shared<Frame>();
    Picture shown;
    Rect changed;
    testing::FlashCounter counter{{6, 6}};
    Mixer mixer{eventLoopClock()};
    Subscription attached = mixer.mixed.add([this](const Rect& part) { present(mixer.picture(), part); });
};

} // namespace

class Filters : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void passTheEffectsOwnFrameWithItsChangedPart() {
        Watched watched;
        watched.mixer.setFlashLimit(true);
        watched.mixer.setBrightness(0.5);
        watched.mixer.setBrightness(1);
        watched.mixer.mix({watched.frame}, {3, 4, 5, 6}, watched.frame->size);
        QVERIFY(watched.shown.frame == watched.frame);
        QVERIFY((watched.changed == Rect{3, 4, 5, 6}));
    }

    void dimAStillPictureAtOnceAndThenOnlyWhatChanges() {
        Watched watched;
        watched.mixer.setBrightness(0.5);
        QCOMPARE(watched.shown.frame->pixels.back(), 0xFF7F7F7F);
        QVERIFY(watched.changed == Rect::of(watched.frame->size));
        QCOMPARE(watched.frame->pixels.back(), 0xFFFFFFFF);

        watched.frame->pixels[121] = 0xFF804020;
        watched.mixer.mix({watched.frame}, {1, 1, 1, 1}, watched.frame->size);
        QCOMPARE(watched.shown.frame->pixels[121], 0xFF402010);
        QVERIFY((watched.changed == Rect{1, 1, 1, 1}));

        watched.mixer.setBrightness(0);
        QCOMPARE(watched.mixer.picture().frame->pixels[121], 0xFF000000);
    }

    void dimCellsAndBothSidesOfAFade() {
        Watched watched(true);
        watched.mixer.setBrightness(0.25);
        const auto small = std::make_shared<Frame>(Frame{FrameKind::pixels, {1, 1}, true, {0xFF00FF00}});
        watched.mixer.mix({small, watched.frame, 0.3}, {}, watched.frame->size);
        QCOMPARE(watched.shown.frame->pixels, std::vector{0xFF003F00});
        QVERIFY((watched.shown.under->cells.back() == Cell{U'▀', 0xFF3F3F3F, 0xFF3F3F3F}));
        QCOMPARE(watched.shown.mix, 0.3);
    }

    void limitQuickChangesOfBrightnessAndLetGoWithNoMoreFrames() {
        for (const bool limited : {false, true}) {
            Watched watched;
            watched.mixer.setFlashLimit(limited);
            for (int change = 0; change < 20; ++change) {
                watched.mixer.setBrightness(change % 2);
            }
            QVERIFY(eventually([&] { return watched.shown.frame == watched.frame && !watched.shown.under; }));
            QCOMPARE(watched.counter.failed(), !limited);
        }
    }

    void letGoAtOnceWhenTheLimitIsSwitchedOff() {
        Watched watched;
        watched.mixer.setFlashLimit(true);
        for (int change = 0; change < 20; ++change) {
            watched.mixer.setBrightness(change % 2);
        }
        QVERIFY(watched.shown.frame != watched.frame);
        watched.mixer.setFlashLimit(false);
        QVERIFY(watched.shown.frame == watched.frame);
    }

    void actOnALiveShowsStrobingPlugin() {
        const testing::Home home;
        const testing::LiveShow show(home, {testing::buildPath("tests/strobe/strobe.so"), "--headless",
                                            "--size", "32x18", "--fps", "30", "--flash-limit", "on"});
        testing::Client owner(show);
        const auto comesTo = [&](int least, int most) {
            return eventually([&] {
                const int level = qGray(owner.screenshot().pixel(5, 5));
                return level >= least && level <= most;
            });
        };
        QVERIFY(comesTo(110, 145)); // which the plugin never draws
        owner.call("display.set", {{"flash_limit", false}});
        QVERIFY(comesTo(0, 0));
        owner.call("params.set", {{"values", QJsonObject{{"flashing", false}}}});
        owner.call("show.pause");
        owner.call("display.set", {{"brightness", 0.25}});
        QCOMPARE(owner.screenshot().pixel(5, 5), 0xFF3F3F3F);
    }
};

IDLEGLOW_SUITE(Filters)

#include "mixer_test.moc"
