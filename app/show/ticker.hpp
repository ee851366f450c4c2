// The live show's clock.
#pragma once

#include <QTimer>

#include <chrono>
#include <functional>

namespace glow {

/// Time passes in whole frames, so that a timer's jitter never gives a frame two steps and the next one none.
class Ticker {
public:
    /// `tick` gets the seconds since the last one.
    explicit Ticker(std::function<void(double seconds)> tick);

    void setRate(double perSecond);
    void setRunning(bool running);
    double intervalSeconds() const { return interval_.count(); }

private:
    using Clock = std::chrono::steady_clock;

    void fire();

    std::function<void(double)> tick_;
    QTimer timer_;
    std::chrono::duration<double> interval_{1.0 / 60};
    Clock::time_point due_;
    bool running_ = false;
};

} // namespace glow
