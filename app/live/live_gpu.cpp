#include "live/live_gpu.hpp"

#include "host/sharing_check.hpp"
#include "live/live_windows.hpp"

namespace glow {

LiveGpu::LiveGpu(LiveShow& show, const DisplayProbe& probe) : show_(show) {
    reopening_.setSingleShot(true);
    reopening_.callOnTimeout([this] {
        constexpr int mostLosses = 3;
        losses_ = std::exchange(recentLoss_, QDeadlineTimer(std::chrono::minutes(1))).hasExpired()
                      ? 1
                      : losses_ + 1;
        if (losses_ < mostLosses) {
            open();
        } else {
            logLine("that keeps happening, so the window uses the raster surface");
            close("its OpenGL context kept being lost");
        }
        replaced.notify();
    });
    choose(probe);
}

void LiveGpu::choose(const DisplayProbe& probe) {
    const SurfaceChoice choice = show_.settings().surface;
    const SurfaceVerdict verdict = chooseSurface(choice, probe);
    if (verdict.gl) {
        open();
        return;
    }
    if (choice == SurfaceChoice::gl) {
        logLine(verdict.why + ", so the window uses the raster surface");
    }
    close(verdict.why);
}

void LiveGpu::close(const std::string& why) {
    reopening_.stop();
    losing_ = check_ = gpu_ = nullptr;
    show_.setFramePath({.whyMemory = "the window uses the raster surface, because " + why});
}

void LiveGpu::open() {
    gpu_ = WindowGpu::current();
    const std::shared_ptr<Gpu> usable = gpu_->hasGpuFrames() ? gpu_ : nullptr;
    show_.setFramePath({.gpu = usable, .whyMemory = "shared buffers are being tested"});
    check_ = checkSharing(show_.runners(), gpu_, [this, usable](const std::string& whyNot) {
        static std::uint32_t count = 0;
        show_.setFramePath({.gpu = usable, .sharing = whyNot.empty() ? ++count : 0, .whyMemory = whyNot});
        check_.reset();
    });
    losing_ = gpu_->lost.add([this] {
        logLine("the window's OpenGL context was lost; making a new one");
        check_.reset();
        show_.setFramePath({.whyMemory = "the window's OpenGL context was lost"});
        reopening_.start(std::chrono::seconds(1)); // a driver needs a moment after a reset
    });
}

int answerSharingProbe(int argc, char** argv) {
    if (argc < 4) {
        return 2;
    }
    const WindowApplication application(probeDisplay(true));
    const Subscription check =
        checkSharing({argv[2], argv[3]}, WindowGpu::current(), [](const std::string& whyNot) {
            print(whyNot.empty() ? "shared" : whyNot);
            QCoreApplication::exit();
        });
    return QCoreApplication::exec();
}

} // namespace glow
