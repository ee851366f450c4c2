// What the host hears.
#pragma once

#include "host.hpp"

#include <cmath>

namespace idleglow {

/// See ig_sound. The arrays are good until the callback returns.
struct Sound {
    bool on = false; ///< whether the user has turned capture on
    float level = 0;
    float bass = 0;
    float mid = 0;
    float treble = 0;
    float beat = 0;
    std::uint32_t beats = 0;
    std::span<const float> spectrum;
    std::span<const float> waveform;
    double topHertz = 0;
    double bpm = 0;
    double position = 0; ///< in beats
    double strength = 0;

    // From 0 to 1, across each beat and each bar.
    double phase() const { return position - std::floor(position); }
    double bar() const { return position / 4 - std::floor(position / 4); }
    /// 1 on each beat, and falling away after it.
    double pulse() const { return strength * std::exp(-5 * phase()); }
};

/// An effect that makes one listens from then on: see IG_EXT_AUDIO. It is cheap to copy.
class Audio {
public:
    explicit Audio(Host host)
        : host_(host), audio_(static_cast<const ig_audio*>(host.extension(IG_EXT_AUDIO))) {}

    /// The sound of the coming frame. On a host that cannot hear, it is silence.
    Sound sound() const {
        if (audio_ == nullptr) {
            static constexpr std::array<float, 1> silence{};
            return {false, 0, 0, 0, 0, 0, 0, silence, silence, 1};
        }
        const ig_sound& raw = *audio_->sound(&host_.raw());
        const bool timed = raw.size > offsetof(ig_sound, strength);
        return {(raw.flags & IG_SOUND_ON) != 0,
                raw.level,
                raw.bass,
                raw.mid,
                raw.treble,
                raw.beat,
                raw.beats,
                {raw.spectrum, raw.spectrum_count},
                {raw.waveform, raw.waveform_count},
                raw.top_hertz,
                timed ? raw.bpm : 0,
                timed ? raw.position : 0,
                timed ? raw.strength : 0};
    }

private:
    Host host_;
    const ig_audio* audio_;
};

} // namespace idleglow
