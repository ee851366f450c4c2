#include "base/failure.hpp"
#include "base/json.hpp"
#include "display/window/window_group.hpp"
#include "gpu/pictures.hpp"
#include "host/gpu_frames.hpp"
#include "host/sharing_check.hpp"
#include "support/expect.hpp"
#include "support/suite.hpp"
#include <QGuiApplication>
#include <QScreen>

using namespace testing;

/// Frames in shared buffers. Only `./dev prove gpu` has a driver that can share them.
class GpuSharing : public QObject {
    Q_OBJECT

    /// Its buffers have a size and nothing else.
    struct FakeGpu : glow::Gpu {
        std::string renderNode() const override { return "node"; }
        std::string whyCannotShare() const override { return {}; }
        std::shared_ptr<glow::SharedImage> share(glow::Size size) override {
            if (size.width > 1000) {
                throw glow::Failure::system("too large");
            }
            auto image = std::make_shared<glow::SharedImage>();
            image->layout.size = size;
            return image;
        }
        void draw(const glow::Picture& /*picture*/, const glow::Place& /*part*/,
                  const glow::SharedImage& /*target*/) override {}
        glow::FileHandle fence() override { return glow::FileHandle(); }
        glow::Subscription receive(const glow::SharedImage& /*source*/, bool /*transparent*/,
                                   std::function<void(std::shared_ptr<const glow::GpuImage>)> done) override {
            done(nullptr);
            return {};
        }
        std::shared_ptr<const glow::Frame> snapshot(const glow::Picture& picture,
                                                    glow::Size /*size*/) override {
            return picture.frame;
        }
        glow::Subscription read(const glow::Picture& /*picture*/, glow::Size /*full*/, glow::Size /*size*/,
                                std::function<void(glow::Frame)> /*done*/) override {
            return {};
        }
    };

    struct Answers : glow::RunnerLink {
        int pid() const override { return 0; }
        void request(const glow::wire::Request& /*request*/, std::chrono::seconds /*timeout*/,
                     const glow::FileHandle& /*fence*/) override {}
        void setDeadline(std::chrono::seconds /*limit*/) override {}
        void grant(int /*descriptor*/, const glow::wire::Grant& answer) override { last = answer; }
        glow::wire::Grant last;
    };

    struct NoShow : glow::Viewport, glow::CommandSink {
        void resized(const glow::OutputFormat& /*output*/) override {}
        void setVisible(bool /*visible*/) override {}
        void setRefreshRate(double /*perSecond*/) override {}
        void refreshedAt(glow::Clock::Time time) override { refreshes.push_back(time); }
        void call(const std::string& /*method*/, const glow::Json& /*params*/,
                  glow::Answer /*answer*/) override {}
        std::vector<glow::Clock::Time> refreshes;
    };

private Q_SLOTS:
    void theHostBelievesNothingThatARunnerSaysOfItsBuffer() {
        const glow::FramePath path{.gpu = std::make_shared<FakeGpu>(), .sharing = 1};
        const auto frame = std::make_shared<glow::Frame>();
        glow::GpuFrames frames;
        Answers runner;
        glow::Rect changed;
        const auto take = [&](glow::Size size, glow::Rect part) {
            frames.take({.size = size, .changed = part}, frame,
                        [&](const glow::Rect& taken) { changed = taken; });
        };
        frames.startOver("another node");
        frames.follow(path);
        VERIFY_THROWS(frames.grant(runner, {8, 8}), "no need of");
        frames.startOver("node");
        frames.follow(path);
        VERIFY_THROWS(take({8, 8}, {}), "does not fit its GPU buffer");
        VERIFY_THROWS(frames.grant(runner, {-8, 1 << 30}), "no need of");
        frames.grant(runner, {2000, 8});
        QCOMPARE(runner.last.refusal, "too large");
        frames.grant(runner, {8, 8});
        VERIFY_THROWS(take({8, 9}, {}), "does not fit its GPU buffer");
        VERIFY_THROWS(take({8, 8}, {4, 0, INT_MAX, 1}), "lies outside it");
        QVERIFY(frame->size.empty());
        take({8, 8}, {});
        QCOMPARE(changed, glow::Rect::of({8, 8}));
        take({8, 8}, {1, 2, 3, 4});
        QCOMPARE(changed, (glow::Rect{1, 2, 3, 4}));
    }

    void aKnownPictureGoesThroughARunnerOrTheReasonIsGiven() {
        const QTemporaryDir cache;
        const QString runner =
            qEnvironmentVariable("IDLEGLOW_TEST_RUNNER", buildPath("libexec/idleglow/idleglow-runner"));
        std::optional<std::string> whyNot;
        const auto check =
            glow::checkSharing({runner.toStdString(), cache.path().toStdString()}, glow::WindowGpu::current(),
                               [&](const std::string& reason) { whyNot = reason; });
        QVERIFY(eventually([&] { return whyNot.has_value(); }, 60'000));
        QCOMPARE(whyNot.value_or("").c_str(),
                 qgetenv("IDLEGLOW_TEST_DISPLAY") == "own" ? "the window's OpenGL is software" : "");
    }

    void windowsFollowTheScreensRefreshesAndComeBackAfterALoss() {
        NoShow show;
        glow::WindowGroup windows(show, show, {}, glow::WindowMode::kiosk, {.fullScreen = true, .gl = true});
        windows.show();
        const auto comesToShow = [&](std::uint32_t color) {
            const FramePtr frame = plainFrame({4, 4}, color);
            show.refreshes.clear();
            // Wayland lets no window read the screen, and a virtual machine's X server has no refreshes to
            // report.
            const bool onX = QGuiApplication::platformName() == "xcb";
            const bool refreshes = !onX || qgetenv("IDLEGLOW_TEST_DISPLAY") == "own";
            return eventually([&] {
                windows.present({frame}, {0, 0, 4, 4});
                return (!refreshes || show.refreshes.size() >= 3) &&
                       (!onX ||
                        windows.lead().screen()->grabWindow(windows.lead().winId()).toImage().pixel(99, 99) ==
                            color);
            });
        };
        QVERIFY(comesToShow(0xFF00FF00));
        glow::WindowGpu::current()->giveUp();
        windows.renew();
        QVERIFY(comesToShow(0xFF0000FF));
    }
};

IDLEGLOW_SUITE(GpuSharing)
#include "sharing_test.moc"
