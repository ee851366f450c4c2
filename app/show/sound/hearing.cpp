#include "show/sound/hearing.hpp"

namespace glow {

void Hearing::setInput(AudioInput* input) {
    input_ = input;
    analyser_ = Analyser(analyser_.sound().beats);
    startSeconds_.reset();
    heardSeconds_ = 0;
}

const Sound* Hearing::soundAt(double seconds) {
    if (input_ == nullptr) {
        return nullptr;
    }
    startSeconds_ = startSeconds_.value_or(seconds);
    heardSeconds_ = seconds - *startSeconds_;
    return &latest();
}

void Hearing::setResting(bool resting) {
    if (std::exchange(resting_, resting) != resting) {
        restingChanged.notify();
    }
}

const Sound& Hearing::latest() {
    if (input_ != nullptr) {
        input_->readUntil(heardSeconds_, [this](std::span<const float> samples) { analyser_.hear(samples); });
    }
    return analyser_.sound();
}

} // namespace glow
