// Optional: keeps reporting progress while a library works in silence.
#pragma once

#include <chrono>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

namespace idleglow {

/// A decoder or a compiler can be silent for longer than the host waits, so another thread repeats the latest
/// stage. It stops once a stage has outlasted its `timeout`, so that a real hang is still found.
class Heartbeat {
public:
    using Report = std::function<void(double fraction, const char* what)>;

    /// Work that ends within one `period` is not reported. Each `what` must outlive this.
    Heartbeat(Report report, const char* what,
              std::chrono::milliseconds period = std::chrono::milliseconds(500),
              std::chrono::milliseconds timeout = std::chrono::minutes(2))
        : report_(std::move(report)), what_(what), thread_([this, period, timeout] {
              std::unique_lock lock(mutex_);
              while (!ending_.wait_for(lock, period, [this] { return ended_; })) {
                  if (std::chrono::steady_clock::now() - began_ < timeout) {
                      report_(fraction_, what_);
                  }
              }
          }) {}

    ~Heartbeat() {
        {
            const std::lock_guard lock(mutex_);
            ended_ = true;
        }
        ending_.notify_one();
        thread_.join();
    }

    void stage(double fraction, const char* what) {
        const std::lock_guard lock(mutex_);
        fraction_ = fraction;
        what_ = what;
        began_ = std::chrono::steady_clock::now();
        report_(fraction_, what_);
    }

private:
    Report report_;
    std::mutex mutex_;
    std::condition_variable ending_;
    bool ended_ = false;
    double fraction_ = -1;
    const char* what_;
    std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
    std::thread thread_;
};

} // namespace idleglow
