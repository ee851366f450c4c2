// The Doom fire's step on each of Highway's targets, beside the plain scalar loop.
//
// Both sides start from the same settled fire and use the same random numbers. Each deals its own inside
// the timed step, with the same code, so making them counts equally. The grids are compared afterwards.
#include "fire.hpp"
#include "plain_fire.hpp"
#include "spread.hpp"
#include "support/measure.hpp"

#include <hwy/targets.h>

#include <cstdio>

using namespace doom_fire;

namespace {

struct Race {
    double scalarMicroseconds = 0;
    double vectorMicroseconds = 0;
    bool sameResult = false;
};

Race race(int columns, int rows, int stepsPerRound) {
    Fire fire(1);
    fire.setMode(Mode::steady);
    fire.resize(columns, rows);
    for (int step = 0; step < 2 * rows; ++step) {
        fire.step({});
    }
    FireGrid grid = fire.grid();
    PlainFire plain(grid);
    Draws vectorDraws(2, static_cast<double>(classicRows) / rows, rows > classicRows);
    Draws scalarDraws = vectorDraws;
    const auto scalar = [&] {
        for (int step = 0; step < stepsPerRound; ++step) {
            scalarDraws.deal(columns);
            plain.step(scalarDraws);
        }
    };
    const auto vector = [&] {
        for (int step = 0; step < stepsPerRound; ++step) {
            vectorDraws.deal(columns);
            spread(grid, vectorDraws);
        }
    };
    const auto seconds = testing::alternate(15, {scalar, vector});
    return {seconds[0] * 1e6 / stepsPerRound, seconds[1] * 1e6 / stepsPerRound, plain.matches(grid)};
}

} // namespace

int main() {
    const auto targets = hwy::SupportedAndGeneratedTargets();
    const std::string best = hwy::TargetName(targets.front());
    bool exact = true;
    const auto report = [&](const std::string& what, const Race& result) {
        testing::printFigure(what + ": scalar loop", result.scalarMicroseconds, "us/step");
        testing::printFigure(what + ": Highway", result.vectorMicroseconds, "us/step");
        exact = exact && result.sameResult;
        return result.scalarMicroseconds / result.vectorMicroseconds;
    };

    const double speedUp = report("320x168, " + best, race(320, classicRows, 200));
    testing::printTarget("320x168, " + best + ": speed-up", speedUp, "x", testing::Bound::atLeast, 20);
    testing::printFigure("1920x1080, " + best + ": speed-up",
                         report("1920x1080, " + best, race(1920, maxRows, 4)), "x");
    for (std::size_t index = 1; index < targets.size(); ++index) {
        hwy::SetSupportedTargetsForTest(targets[index]);
        const std::string what = std::string("320x168, ") + hwy::TargetName(targets[index]);
        testing::printFigure(what + ": speed-up", report(what, race(320, classicRows, 100)), "x");
    }
    if (!exact) {
        std::fputs("Highway and the scalar loop ended with different fires.\n", stderr);
    }
    return exact ? 0 : 1;
}
