// Sounds for the tests, and WAV files of them.
#pragma once

#include <QByteArray>

#include <functional>
#include <vector>

namespace testing {

using Samples = std::vector<float>;
/// The sample at a time in seconds.
using Voice = std::function<double(double)>;

constexpr int soundRate = 24'000;

Samples record(const Voice& voice, double seconds, int rate = soundRate);

Voice tone(double hertz, double amplitude = 0.5);
/// White noise of this root mean square, in decibels.
Voice hiss(double decibels, unsigned seed = 1);
/// Each of these three strikes at `from`, and then on every beat.
Voice blips(double bpm, double from);
Voice clicks(double bpm, double from);
Voice kicks(double bpm, double from);
/// A held chord of detuned, bright notes.
Voice pad(double amplitude);
/// Kick, hi-hat, bass and chords, at 120 beats a minute.
Voice tune();

Voice mixed(const Voice& a, const Voice& b);
Voice scaled(const Voice& voice, double decibels);

struct WavForm {
    int rate = soundRate;
    int channels = 1;
    int bits = 16;
    bool floating = false;
    bool extensible = false;
    bool oddChunks = false;
    bool streamed = false; ///< with the lengths that a writer leaves when it cannot go back
};

/// Every channel has the same samples.
QByteArray wavOf(const Samples& samples, const WavForm& form = {});

} // namespace testing
