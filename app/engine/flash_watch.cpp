#include "engine/flash_watch.hpp"

#include <algorithm>
#include <cmath>

namespace glow {
namespace {

constexpr double flashWindowSeconds = 1.02; // a display shows a frame a little early or late
/// WCAG's 25%, less what the probes may miss at an area's edges.
constexpr double widestAllowed = 0.2;
constexpr double widestCalm = 0.15;
/// A 10-degree field is a third of the screen each way.
constexpr Size visualField{FlashProbes::grid.width / 3, FlashProbes::grid.height / 3};

/// Whether more than `share` of some field's probes have a time within the last second.
bool recentInField(const std::vector<double>& times, double seconds, double share) {
    constexpr Size grid = FlashProbes::grid;
    const double since = seconds - flashWindowSeconds;
    const auto allowed = static_cast<int>(share * static_cast<double>(visualField.area()));
    if (std::ranges::count_if(times, [since](double time) { return time > since; }) <= allowed) {
        return false;
    }
    const auto recent = [&](int x, int y) {
        return y >= 0 && times[Size{grid.width, y}.area() + x] > since ? 1 : 0;
    };
    std::array<int, grid.width> columns{}; // counts over the rows of one field
    int most = 0;
    for (int y = 0; y < grid.height; ++y) {
        int inField = 0;
        for (int x = 0; x < grid.width; ++x) {
            columns[x] += recent(x, y) - recent(x, y - visualField.height);
            inField += columns[x] - (x < visualField.width ? 0 : columns[x - visualField.width]);
            most = std::max(most, inField);
        }
    }
    return most > allowed;
}

} // namespace

inline void FlashWatch::Swings::follow(int probe, float value, bool risky, double seconds) {
    Range& range = ranges_[probe];
    const Extreme now{value, risky};
    const bool rose = range.direction <= 0 && value - range.low.value >= least_ && (risky || range.low.risky);
    const bool fell =
        range.direction >= 0 && range.high.value - value >= least_ && (risky || range.high.risky);
    if (rose || fell) {
        range = {now, now, rose ? 1 : -1};
        noteChange(probe, seconds);
    } else {
        range.low = value < range.low.value ? now : range.low;
        range.high = value > range.high.value ? now : range.high;
    }
}

void FlashWatch::Swings::noteChange(int probe, double seconds) {
    Times& times = times_[probe];
    std::shift_right(times.begin(), times.end(), 1);
    times[0] = seconds;
    const bool counts = seconds - times[5] < flashWindowSeconds && inStep(probe);
    sixSince_[probe] = counts ? times[5] : never;
    sevenSince_[probe] = counts ? times[6] : never;
}

bool FlashWatch::Swings::inStep(int probe) const {
    constexpr Size grid = FlashProbes::grid;
    const Times& own = times_[probe];
    const double slack = (own[1] - own[5]) / 4 * 0.2; // a fifth of the time between changes
    const auto matches = [&](const double* other) {   // no branches: flames make them unpredictable
        double furthest = 0;
        for (std::size_t index = 0; index < 5; ++index) {
            furthest = std::max(furthest, std::abs(own[index + 1] - other[index]));
        }
        return furthest <= slack;
    };
    const int row = probe / grid.width;
    const int column = probe % grid.width;
    for (int y = std::max(row - 1, 0); y <= std::min(row + 1, grid.height - 1); ++y) {
        for (int x = std::max(column - 1, 0); x <= std::min(column + 1, grid.width - 1); ++x) {
            const Times& other = times_[y * grid.width + x];
            // The neighbour may not have made the latest change yet.
            if (&other != &own && (matches(other.data()) || matches(other.data() + 1))) {
                return true;
            }
        }
    }
    return false;
}

FlashWatch::Verdict FlashWatch::Swings::verdict(double seconds) const {
    if (!recentInField(sixSince_, seconds, widestCalm)) {
        return Verdict::calm;
    }
    return recentInField(sevenSince_, seconds, widestAllowed) ? Verdict::over : Verdict::nearLimit;
}

FlashWatch::Verdict FlashWatch::observe(const Picture& picture, double seconds) {
    const std::vector<Light>& lights = probes_.read(picture);
    for (int probe = 0; probe < std::ssize(lights); ++probe) {
        const auto [red, green, blue] = lights[probe];
        const float luminance = 0.2126F * red + 0.7152F * green + 0.0722F * blue;
        luminance_.follow(probe, luminance, luminance < 0.81F, seconds);
        redness_.follow(probe, std::max(red - green - blue, 0.0F), red > 0.79F * (red + green + blue),
                        seconds);
    }
    return std::max(luminance_.verdict(seconds), redness_.verdict(seconds));
}

} // namespace glow
