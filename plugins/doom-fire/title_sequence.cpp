#include "title_sequence.hpp"

#include <algorithm>

namespace doom_fire {

double TitleSequence::logoTop() const {
    constexpr double start = 0.90;
    constexpr double end = 0.12;
    return mode_ == Mode::intro ? end + (start - end) * std::max(0.0, 1 - sinceLit_ / riseSteps) : end;
}

double TitleSequence::logoOpacity() const {
    return mode_ == Mode::steady ? 0 : std::min(1.0, (pauseSteps - paused_) / fadeSteps);
}

void TitleSequence::advance(double steps) {
    sinceLit_ += steps;
    if (mode_ != Mode::intro || keptOut_) {
        return;
    }
    if (burning() && sinceLit_ >= riseSteps) {
        phase_ = Phase::dying;
    } else if (phase_ == Phase::dark) {
        paused_ += steps;
        if (paused_ >= pauseSteps) {
            light();
        }
    }
}

void TitleSequence::blownAway() { phase_ = Phase::dark; }

void TitleSequence::putOut() {
    phase_ = Phase::dying;
    keptOut_ = true;
    paused_ = 0;
}

void TitleSequence::light() {
    if (!burning()) {
        *this = TitleSequence(mode_);
    }
}

} // namespace doom_fire
