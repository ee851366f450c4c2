#include "show/ticker.hpp"

#include <cmath>

namespace glow {

Ticker::Ticker(std::function<void(double)> tick) : tick_(std::move(tick)) {
    timer_.setTimerType(Qt::PreciseTimer);
    timer_.setSingleShot(true);
    timer_.callOnTimeout([this] { fire(); });
}

void Ticker::setRate(double perSecond) { interval_ = std::chrono::duration<double>(1 / perSecond); }

void Ticker::setRunning(bool running) {
    if (running && !running_) {
        due_ = Clock::now();
        timer_.start(0);
    } else if (!running) {
        timer_.stop();
    }
    running_ = running;
}

void Ticker::fire() {
    const auto now = Clock::now();
    const double frames = 1 + std::max(0.0, std::floor((now - due_) / interval_));
    due_ += std::chrono::duration_cast<Clock::duration>(frames * interval_);
    timer_.start(
        std::max(std::chrono::round<std::chrono::milliseconds>(due_ - now), std::chrono::milliseconds(0)));
    tick_(frames * interval_.count());
}

} // namespace glow
