// Timing and reporting for benchmarks.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace testing {

/// The CPU seconds, of all this process's threads, that `work` takes.
double cpuSeconds(const std::function<void()>& work);

/// The value that a `fraction` of the samples do not exceed.
double percentile(std::vector<double> samples, double fraction);

/// Runs each piece of work in turn, `rounds` times over, and gives each one's median CPU seconds.
/// Alternating spreads a machine's drift over all of them.
std::vector<double> alternate(int rounds, const std::vector<std::function<void()>>& works);

/// Prints one line of a benchmark's table.
void printFigure(const std::string& what, double value, const std::string& unit);

enum class Bound { atLeast, atMost };

/// Prints a figure beside its target, and whether it meets it.
void printTarget(const std::string& what, double value, const std::string& unit, Bound bound, double target);

} // namespace testing
