#include "engine/cpu_budget.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace glow {
namespace {

constexpr double unlimited = 1e12;
constexpr double aim = 0.9; // of the budget, which leaves room for starting effects and for fades

constexpr double lines(double count) { return count * count * 16 / 9; }

// Size goes first. But below 540 lines, a lower rate harms the picture less than a blur.
constexpr std::array<CpuBudget::Limits, 20> ladder{
    {{unlimited, unlimited, 1},  {lines(1080), unlimited, 1}, {lines(760), unlimited, 1},
     {lines(540), unlimited, 1}, {lines(540), 30, 1},         {lines(450), 30, 1},
     {lines(360), 30, 1},        {lines(360), 20, 1},         {lines(320), 20, 1},
     {lines(280), 20, 1},        {lines(240), 20, 1},         {lines(200), 20, 1},
     {lines(170), 20, 1},        {lines(170), 20, 0.7},       {lines(170), 15, 0.7},
     {lines(170), 15, 0.5},      {lines(170), 10, 0.4},       {lines(170), 6, 0.25},
     {lines(170), 3, 0.12},      {lines(170), 1, 0.04}}};

/// What a step costs, as a multiple of what the step `from` does. It errs on the high side: a slower clock
/// may save little, and a faster one may cost in full.
double costRatio(std::size_t step, std::size_t from, const CpuBudget::Show& show) {
    const auto drawing = [&](const CpuBudget::Limits& limits) {
        return std::min(limits.pixels, show.pixels) * std::min(limits.fps, show.fps);
    };
    const double speed = ladder.at(step).speed / ladder.at(from).speed;
    return drawing(ladder.at(step)) / drawing(ladder.at(from)) * std::max(speed, std::sqrt(speed));
}

} // namespace

void CpuBudget::observe(const Show& show, double used, double budget) {
    constexpr std::size_t mostLooks = 2000;
    if (states_.size() > mostLooks) {
        states_.clear();
    }
    State& state = states_[show.look];
    const auto fits = [&, from = state.step](std::size_t step, double share) {
        return used * costRatio(step, from, show) <= share * budget;
    };
    // It aims under the budget only while it settles. Later steps would each cost more of the picture than
    // they save.
    constexpr int settlingSeconds = 10;
    const bool over = used > 1.04 * budget; // one second that is only near it may be noise
    state.sinceOver = over ? 0 : std::min(state.sinceOver + 1, settlingSeconds);
    const bool settling = state.sinceOver < settlingSeconds;
    const bool wasOverTarget = state.overTarget;
    state.overTarget = used > (settling ? aim : 1) * budget;
    if ((wasOverTarget && state.overTarget) || (settling && used > budget)) {
        state.overTarget = false;
        if (std::exchange(state.climbed, false) && state.neededToClimb < 1000) {
            state.neededToClimb *= 4;
        }
        state.withRoom = 0;
        while (state.step + 1 < ladder.size() && !fits(state.step, aim)) {
            ++state.step;
        }
        return;
    }
    constexpr double roomToClimb = 0.8;
    state.withRoom = state.step > 0 && fits(state.step - 1, roomToClimb) ? state.withRoom + 1 : 0;
    if (state.withRoom >= state.neededToClimb) {
        state.withRoom = 0;
        state.climbed = true;
        state.sinceOver = 0;
        while (state.step > 0 && fits(state.step - 1, roomToClimb)) {
            --state.step;
        }
    }
}

CpuBudget::Limits CpuBudget::limitsFor(const std::string& look) const {
    const auto found = states_.find(look);
    return ladder.at(found == states_.end() ? 0 : found->second.step);
}

} // namespace glow
