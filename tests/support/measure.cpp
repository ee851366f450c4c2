#include "support/measure.hpp"

#include <algorithm>
#include <cstdio>
#include <ctime>

namespace testing {

double cpuSeconds(const std::function<void()>& work) {
    const auto now = [] {
        timespec time{};
        clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
        return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) * 1e-9;
    };
    const double start = now();
    work();
    return now() - start;
}

double percentile(std::vector<double> samples, double fraction) {
    std::sort(samples.begin(), samples.end());
    const auto index = static_cast<std::size_t>(fraction * static_cast<double>(samples.size()));
    return samples.at(std::min(index, samples.size() - 1));
}

std::vector<double> alternate(int rounds, const std::vector<std::function<void()>>& works) {
    std::vector<std::vector<double>> samples(works.size());
    for (int round = 0; round < rounds; ++round) {
        for (std::size_t index = 0; index < works.size(); ++index) {
            samples[index].push_back(cpuSeconds(works[index]));
        }
    }
    std::vector<double> medians;
    medians.reserve(samples.size());
    for (const auto& each : samples) {
        medians.push_back(percentile(each, 0.5));
    }
    return medians;
}

void printFigure(const std::string& what, double value, const std::string& unit) {
    std::printf("  %-58s %10.4g %s\n", what.c_str(), value, unit.c_str());
    std::fflush(stdout);
}

void printTarget(const std::string& what, double value, const std::string& unit, Bound bound, double target) {
    const bool met = bound == Bound::atLeast ? value >= target : value <= target;
    std::printf("  %-58s %10.4g %-8s target: at %s %g: %s\n", what.c_str(), value, unit.c_str(),
                bound == Bound::atLeast ? "least" : "most", target, met ? "met" : "MISSED");
    std::fflush(stdout);
}

} // namespace testing
