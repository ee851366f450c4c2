#include "scoring.hpp"

#include "signals/tempo_tracker.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace testing {
namespace {

bool hasPartner(double beat, const std::vector<double>& others) {
    const auto next = std::ranges::lower_bound(others, beat - beatTolerance);
    return next != others.end() && *next <= beat + beatTolerance;
}

} // namespace

std::vector<glow::Spectrum> spectraOf(std::span<const float> samples) {
    glow::SpectrumMeter meter;
    glow::SpectrumMeter::Window window{};
    std::vector<glow::Spectrum> spectra;
    for (; samples.size() >= glow::hopSamples; samples = samples.subspan(glow::hopSamples)) {
        std::ranges::copy(samples.first(glow::hopSamples),
                          std::shift_left(window.begin(), window.end(), glow::hopSamples));
        spectra.push_back(meter.measure(window));
    }
    return spectra;
}

std::vector<TrackerReading> readingsOf(const std::vector<glow::Spectrum>& spectra) {
    glow::TempoTracker tracker;
    std::vector<TrackerReading> readings;
    readings.reserve(spectra.size());
    for (const glow::Spectrum& spectrum : spectra) {
        tracker.hear(spectrum);
        readings.push_back(
            {.bpm = tracker.bpm(), .beats = tracker.beats(), .confidence = tracker.confidence()});
    }
    return readings;
}

std::vector<double> beatTimes(const std::vector<TrackerReading>& readings) {
    std::vector<double> times;
    for (std::size_t hop = 1; hop < readings.size(); ++hop) {
        const double before = readings[hop - 1].beats;
        const double after = readings[hop].beats;
        if (std::floor(after) > before) {
            // Reading `hop` is for the end of that hop.
            const double hops = static_cast<double>(hop) + (std::floor(after) - before) / (after - before);
            times.push_back(hops / glow::hopsPerSecond);
        }
    }
    return times;
}

double fMeasure(const std::vector<double>& found, const std::vector<double>& truth, double from, double to) {
    const auto inside = [&](double beat) { return beat >= from && beat < to; };
    double hits = 0;
    double errors = 0;
    for (const double beat : truth) {
        if (inside(beat)) {
            (hasPartner(beat, found) ? hits : errors) += 1;
        }
    }
    double lastPartner = -never;
    for (const double beat : found) {
        // A true beat partners only one.
        const bool partnered =
            hasPartner(beat, truth) &&
            std::exchange(lastPartner, *std::ranges::lower_bound(truth, beat - beatTolerance)) <
                beat - beatTolerance;
        errors += inside(beat) && !partnered ? 1 : 0;
    }
    return hits > 0 ? 2 * hits / (2 * hits + errors) : 0;
}

double lockSeconds(const std::vector<double>& found, const std::vector<double>& truth, double from) {
    constexpr std::size_t run = 8;
    for (std::size_t first = 0; first + run <= truth.size(); ++first) {
        if (truth[first] >= from && fMeasure(found, truth, truth[first] - beatTolerance,
                                             truth[first + run - 1] + beatTolerance) == 1) {
            return truth[first] - from;
        }
    }
    return never;
}

} // namespace testing
