#include "desktop/audio/pulse_capture.hpp"

#include "desktop/audio/pulse_connection.hpp"
#include "model/failure.hpp"

#include <QTimer>

#include <csignal>
#include <mutex>
#include <thread>

namespace glow {
namespace {

class PulseCapture : public AudioCapture {
public:
    PulseCapture() {
        patience_.setSingleShot(true);
        patience_.callOnTimeout([this] {
            Status stuck;
            stuck.problem = wish_.source.empty() ? "" : "the sound server does not answer; restart it";
            learn(stuck);
        });
    }

    ~PulseCapture() override {
        if (thread_.joinable()) {
            std::unique_lock lock(mutex_);
            wish_ = {.ended = true, .number = wish_.number + 1};
            lock.unlock();
            pa_mainloop_wakeup(loop_.get());
            thread_.join();
        }
    }

    void listenTo(const std::string& source, bool reading) override {
        if (source != wish_.source) {
            status_.problem.clear();
            status_.listening = false;
        } else if (source.empty() || reading == wish_.reading) {
            return;
        }
        wish([&](Wish& next) {
            next.source = source;
            next.reading = reading;
            samples_.clear();
        });
    }

    void whenKnown(std::function<void()> then) override {
        wish([](Wish&) {});
        waiting_.push_back(std::move(then));
    }

    const Status& status() const override { return status_; }

    void readUntil(double /*seconds*/, const Take& take) override {
        std::unique_lock lock(mutex_);
        std::vector<float> samples = std::exchange(samples_, {});
        lock.unlock();
        const auto now = Clock::now();
        if (!samples.empty()) {
            heardAt_ = now;
        } else if (now - heardAt_ > longestGap) { // the signals must fall, and not stay as they last were
            const std::chrono::duration<double> passed = now - readAt_;
            samples.resize(static_cast<std::size_t>(std::min(passed.count(), 1.0) * rate));
        }
        readAt_ = now;
        take(samples);
    }

private:
    using Clock = std::chrono::steady_clock;
    static constexpr std::chrono::milliseconds longestGap{300};
    static constexpr std::chrono::seconds longestAnswer{5};

    struct Wish {
        std::string source;
        bool reading = false;
        bool ended = false;
        std::uint64_t number = 0;
    };

    void wish(const std::function<void(Wish&)>& change) {
        if (!loop_) {
            loop_.reset(pa_mainloop_new());
        }
        if (!loop_) {
            throw Failure::fromErrno("cannot start audio capture");
        }
        {
            const std::lock_guard lock(mutex_);
            change(wish_);
            ++wish_.number;
        }
        if (!thread_.joinable()) {
            thread_ = std::thread([this] { serve(); });
        }
        pa_mainloop_wakeup(loop_.get());
        if (!patience_.isActive()) {
            patience_.start(longestAnswer);
        }
    }

    void learn(const Status& status) {
        patience_.stop();
        if (std::exchange(status_, status) != status) {
            changed.notify();
        }
        for (const auto& then : std::exchange(waiting_, {})) {
            then();
        }
    }

    // These two run on the thread.

    void serve() {
        sigset_t all;
        sigfillset(&all);
        pthread_sigmask(SIG_BLOCK, &all, nullptr);
        PulseConnection connection(pa_mainloop_get_api(loop_.get()),
                                   [this](std::span<const float> samples) { keep(samples); });
        std::pair<std::uint64_t, Status> told;
        std::uint64_t pursued = 0;
        while (true) {
            std::unique_lock lock(mutex_);
            const Wish wanted = wish_;
            lock.unlock();
            if (wanted.ended) {
                return;
            }
            if (std::exchange(pursued, wanted.number) != wanted.number) {
                connection.refresh();
            }
            const auto status = connection.pursue(wanted.source, wanted.reading);
            if (status && told != std::pair(wanted.number, *status)) {
                told = {wanted.number, *status};
                QMetaObject::invokeMethod(
                    &patience_, [this, told] { told.first == wish_.number ? learn(told.second) : void(); },
                    Qt::QueuedConnection);
            }
            pa_mainloop_prepare(loop_.get(), std::chrono::microseconds(PulseConnection::retryGap).count());
            lock.lock(); // preparing forgets a wake-up that came before it
            wish_.number != wanted.number ? pa_mainloop_wakeup(loop_.get()) : void();
            lock.unlock();
            pa_mainloop_poll(loop_.get());
            pa_mainloop_dispatch(loop_.get());
        }
    }

    void keep(std::span<const float> samples) {
        const std::lock_guard lock(mutex_);
        samples_.insert(samples_.end(), samples.begin(), samples.end());
        if (std::ssize(samples_) > 2 * rate) {
            samples_.erase(samples_.begin(), samples_.end() - rate);
        }
    }

    Status status_;
    std::vector<std::function<void()>> waiting_;
    QTimer patience_;
    Clock::time_point heardAt_;
    Clock::time_point readAt_;

    std::mutex mutex_; ///< for these two; only the main thread changes the wish
    Wish wish_;
    std::vector<float> samples_;

    std::unique_ptr<pa_mainloop, void (*)(pa_mainloop*)> loop_{nullptr, pa_mainloop_free};
    std::thread thread_;
};

} // namespace

std::unique_ptr<AudioCapture> makePulseCapture() { return std::make_unique<PulseCapture>(); }

} // namespace glow
