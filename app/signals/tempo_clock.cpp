#include "signals/tempo_clock.hpp"

#include <algorithm>
#include <cmath>

namespace glow {
namespace {

constexpr double strengthSeconds = 1;
/// Readings come in steps, as the sound does. The position evens them out over this long.
constexpr double catchUpSeconds = 0.05;
constexpr std::size_t mostTaps = 12;
constexpr double newTrackChange = 0.06;

} // namespace

void TempoClock::follow(const TempoReading& sound, const TempoReading& midi, double now) {
    const double elapsed = std::max(now - now_, 0.0);
    now_ += elapsed;
    tempo_.position += elapsed * tempo_.bpm / 60;
    if (source_ == Source::manual) {
        return;
    }
    const TempoReading& reading = midi.sure ? midi : sound;
    const double step = (reading.sure ? elapsed : -elapsed) / strengthSeconds;
    tempo_.strength = std::clamp(tempo_.strength + step, 0.0, 1.0);
    if (reading.sure) {
        source_ = midi.sure ? Source::midi : Source::sound;
        track(reading, elapsed);
    } else if (tempo_.strength == 0) {
        source_ = Source::none;
        tempo_ = {};
    }
}

void TempoClock::track(const TempoReading& reading, double elapsed) {
    if (std::abs(reading.bpm - correctedBpm_) > newTrackChange * reading.bpm) {
        factor_ = 1;
        offset_ = 0;
    }
    correctedBpm_ = reading.bpm;
    tempo_.bpm = reading.bpm * factor_;
    const double behind = reading.beats * factor_ + offset_ - tempo_.position;
    tempo_.position += behind * (std::abs(behind) > 0.5 ? 1 : std::min(elapsed / catchUpSeconds, 1.0));
}

Tempo TempoClock::tempo() const {
    return {.bpm = tempo_.bpm,
            .position = tempo_.position + screenDelay * tempo_.bpm / 60,
            .strength = tempo_.strength};
}

void TempoClock::tap() {
    if (!taps_.empty() && now_ - taps_.back() < 60 / maxBpm) {
        return; // a pad has bounced
    }
    if (!taps_.empty() && now_ - taps_.back() > 60 / minBpm) {
        taps_.clear();
    }
    taps_.push_back(now_);
    if (taps_.size() > mostTaps) {
        taps_.pop_front();
    }
    if (taps_.size() > 1) {
        set(60 * static_cast<double>(taps_.size() - 1) / (now_ - taps_.front()));
        tempo_.position = std::round(tempo_.position);
    }
}

void TempoClock::set(double bpm) {
    source_ = bpm > 0 ? Source::manual : Source::none;
    correctedBpm_ = 0;
    if (bpm > 0) {
        tempo_.bpm = bpm;
        tempo_.strength = 1;
    }
}

void TempoClock::scale(double factor) {
    if (tempo_.bpm * factor >= minBpm && tempo_.bpm * factor <= maxBpm) {
        for (double* number : {&tempo_.bpm, &tempo_.position, &factor_, &offset_}) {
            *number *= factor;
        }
    }
}

void TempoClock::markDownbeat() {
    // A reading's phase is more exact than a tap's, but it may be on the off-beat.
    const double marked = source_ == Source::manual ? tempo_.position : std::round(2 * tempo_.position) / 2;
    const double shift = beatsInBar * std::ceil(marked / beatsInBar) - marked;
    tempo_.position += shift;
    offset_ += shift;
}

} // namespace glow
