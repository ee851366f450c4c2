// Runs the tempo tracker over samples, and compares beats with the true ones. Times are in seconds.
#pragma once

#include "signals/spectrum.hpp"

#include <limits>
#include <span>

namespace testing {

struct TrackerReading {
    double bpm = 0;
    double beats = 0;
    double confidence = 0;

    bool operator==(const TrackerReading&) const = default;
};

/// Both give one for each hop.
std::vector<glow::Spectrum> spectraOf(std::span<const float> samples);
std::vector<TrackerReading> readingsOf(const std::vector<glow::Spectrum>& spectra);

/// The times when the count passes a whole number.
std::vector<double> beatTimes(const std::vector<TrackerReading>& readings);

constexpr double beatTolerance = 0.07;
constexpr double never = std::numeric_limits<double>::infinity();

/// The F-measure of the beats between two times: 1 if each has a partner within the tolerance.
double fMeasure(const std::vector<double>& found, const std::vector<double>& truth, double from = 0,
                double to = never);

/// The time from `from` to the first of eight true beats in a row that are found with none between them.
double lockSeconds(const std::vector<double>& found, const std::vector<double>& truth, double from = 0);

} // namespace testing
