#include "sounds.hpp"

#include <array>
#include <bit>
#include <cmath>
#include <numbers>
#include <random>

namespace testing {
namespace {

double sineOf(double turns) { return std::sin(2 * std::numbers::pi * turns); }

/// `strike` gets the time since the last beat.
Voice onEachBeat(double bpm, double from, const Voice& strike) {
    return [=](double time) { return time < from ? 0 : strike(std::fmod(time - from, 60 / bpm)); };
}

QByteArray littleEndian(std::uint64_t number, int bytes) {
    return {reinterpret_cast<const char*>(&number), bytes};
}

QByteArray riffChunk(const char* name, const QByteArray& content, bool streamed = false) {
    return name + littleEndian(streamed ? 0xFFFFFFFF : content.size(), 4) + content +
           QByteArray(streamed ? 0 : content.size() % 2, '\0');
}

std::uint64_t wavSample(float sample, const WavForm& form) {
    if (form.floating) {
        return form.bits == 32 ? std::bit_cast<std::uint32_t>(sample)
                               : std::bit_cast<std::uint64_t>(double{sample});
    }
    return std::llround(sample * (std::ldexp(1, form.bits - 1) - 1)) + (form.bits == 8 ? 128 : 0);
}

} // namespace

Samples record(const Voice& voice, double seconds, int rate) {
    Samples samples(std::lround(seconds * rate));
    for (std::size_t index = 0; index < samples.size(); ++index) {
        samples[index] = static_cast<float>(voice(static_cast<double>(index) / rate));
    }
    return samples;
}

Voice tone(double hertz, double amplitude) {
    return [=](double time) { return amplitude * sineOf(hertz * time); };
}

Voice hiss(double decibels, unsigned seed) {
    return [random = std::mt19937(seed), spread = std::normal_distribution(0.0, std::pow(10, decibels / 20))](
               double) mutable { return spread(random); };
}

Voice blips(double bpm, double from) {
    return onEachBeat(bpm, from, [](double age) { return age < 0.02 ? 0.8 * sineOf(1000 * age) : 0; });
}

Voice clicks(double bpm, double from) {
    return onEachBeat(bpm, from, [noise = hiss(-12)](double age) { return age < 0.004 ? noise(age) : 0; });
}

Voice kicks(double bpm, double from) {
    return onEachBeat(bpm, from, [](double age) {
        return 0.5 * std::exp(-age / 0.09) * sineOf(50 * age + 2.5 * (1 - std::exp(-age / 0.025)));
    });
}

Voice pad(double amplitude) {
    return [=](double time) {
        double sum = 0;
        for (const double hertz : {110.0, 164.8, 165.5, 220.0, 221.1, 277.2, 278.4}) {
            sum += sineOf(hertz * time) + sineOf(2 * hertz * time) / 2 + sineOf(3 * hertz * time) / 3;
        }
        return amplitude * sum / 7;
    };
}

Voice tune() {
    const Voice hats =
        onEachBeat(120, 0.25, [noise = hiss(-22)](double age) { return noise(age) * std::exp(-age / 0.03); });
    const Voice notes = [](double time) {
        const double root = std::array{55.0, 43.65, 65.41, 49.0}.at(static_cast<int>(time / 2) % 4);
        const double age = std::fmod(time, 0.25);
        const double lead = root * std::array{8, 12, 16, 12}.at(static_cast<int>(time * 4) % 4);
        return 0.06 * sineOf(root * time) + 0.09 * std::exp(-age / 0.1) * sineOf(lead * age);
    };
    return mixed(mixed(kicks(120, 0), hats), mixed(notes, pad(0.06)));
}

Voice mixed(const Voice& a, const Voice& b) {
    return [=](double time) { return a(time) + b(time); };
}

Voice scaled(const Voice& voice, double decibels) {
    return [voice, gain = std::pow(10, decibels / 20)](double time) { return gain * voice(time); };
}

QByteArray wavOf(const Samples& samples, const WavForm& form) {
    const int frameBytes = form.channels * form.bits / 8;
    const int coding = form.floating ? 3 : 1;
    QByteArray format = littleEndian(form.extensible ? 0xFFFE : coding, 2) + littleEndian(form.channels, 2) +
                        littleEndian(form.rate, 4) + littleEndian(form.rate * frameBytes, 4) +
                        littleEndian(frameBytes, 2) + littleEndian(form.bits, 2);
    if (form.extensible) {
        format += littleEndian(22, 2) + littleEndian(form.bits, 2) + littleEndian(0, 4) +
                  littleEndian(coding, 4) + QByteArray::fromHex("00001000800000aa00389b71");
    }
    QByteArray data;
    for (const float sample : samples) {
        data += littleEndian(wavSample(sample, form), form.bits / 8).repeated(form.channels);
    }
    const QByteArray odd =
        form.oddChunks ? riffChunk("JUNK", "odd") + riffChunk("note", "hello") : QByteArray();
    return riffChunk(
        "RIFF", "WAVE" + odd + riffChunk("fmt ", format) + odd + riffChunk("data", data, form.streamed) + odd,
        form.streamed);
}

} // namespace testing
