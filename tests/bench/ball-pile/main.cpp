// 10,000 balls collapse into a pile, in our engine and in Box2D. Then 20,000 fall and are drawn.
#include "box2d_pile.hpp"
#include "paint/painter.hpp"
#include "plugins/bouncy-ball/pile.hpp"
#include "support/measure.hpp"

#include <cstdio>

using namespace pile;
using namespace testing;

namespace {

Game& dealt(Game& game) {
    game.configure(unattended(10'000), wideWorld);
    return game;
}

/// Box2D starts from a copy of the game's world, and the two take the same steps in turn. Ours is kept
/// awake. Box2D needs minutes for a whole collapse, so the race also ends once it has used 20 s.
void race(Game& game, int mostSteps) {
    Box2dPile baseline(game.world());
    double ours = 0;
    double theirs = 0;
    int steps = 0;
    for (; steps < mostSteps && theirs < 20; ++steps) {
        game.key(0, "KeyA", false);
        ours += cpuSeconds([&] { game.step(); });
        theirs += cpuSeconds([&] { baseline.step(); });
    }
    const double seconds = static_cast<double>(steps) / stepsPerSecond;
    printFigure("simulated by both", seconds, "s");
    printFigure("Box2D: CPU a simulated second", theirs / seconds, "s");
    printFigure("ours: CPU a simulated second", ours / seconds, "s");
    printTarget("speed against Box2D", theirs / ours, "times", Bound::atLeast, 10);
    printFigure("Box2D: mean overlap at the end", overlapOf(baseline.discs()).mean, "radii");
    printFigure("ours: mean overlap at the end", overlapOf(discsOf(game.world())).mean, "radii");
}

void collapse(Game& game) {
    double total = 0;
    double busiest = 0;
    for (int tenths = 0; !game.world().resting() && tenths < 100; ++tenths) {
        const double tenth = cpuSeconds([&] { run(game, stepsPerSecond / 10); });
        total += tenth;
        busiest = std::max(busiest, tenth);
    }
    const double seconds = static_cast<double>(game.world().age()) / stepsPerSecond;
    printTarget("CPU a simulated second", total / seconds, "s", Bound::atMost, 1);
    printTarget("the same, in the busiest tenth of a second", busiest * 10, "s", Bound::atMost, 1);
    printTarget("at rest after", seconds, "s", Bound::atMost, 6);
    printTarget("mean overlap at rest", overlapOf(discsOf(game.world())).mean, "radii", Bound::atMost, 0.1);
}

void timeTheLargestCrowd() {
    const Viewport viewport(1920, 1080);
    std::vector<Rgb> pixels(std::size_t{1920} * 1080);
    Settings settings = unattended(20'000);
    settings.palette = Palette::rainbow;
    Game game(1);
    game.configure(settings, viewport.worldWidth());
    Canvas canvas;
    Painter painter;
    const auto draw = [&] {
        game.draw(canvas);
        painter.paint(canvas, 0, viewport, {pixels.data(), 1920, true});
    };
    const auto drawIn = [&](Style style) {
        settings.style = style;
        game.configure(settings, viewport.worldWidth());
        return alternate(21, {draw, [&] { std::fill(pixels.begin(), pixels.end(), 0x010203); }});
    };

    std::puts("20,000 balls, and every one of them drawn at 1920x1080");
    printFigure("filling the frame with one colour", drawIn(Style::flat)[1] * 1000, "ms");
    printFigure("drawing them flat", drawIn(Style::flat)[0] * 1000, "ms");
    printFigure("drawing them glossy", drawIn(Style::glossy)[0] * 1000, "ms");
    printFigure("drawing them in neon", drawIn(Style::neon)[0] * 1000, "ms");
    double seconds = 0;
    const double cpu = cpuSeconds([&] { seconds = runToRest(game, 10); });
    printFigure("collapsing: CPU a simulated second", cpu / seconds, "s");
    printFigure("at rest after", seconds, "s");
}

} // namespace

int main() {
    Game game(1);
    std::puts("10,000 balls fill 45% of a 16:9 world, and collapse");
    collapse(dealt(game));
    std::puts("Their pile, kept awake, against Box2D");
    race(game, stepsPerSecond);

    Game again(1);
    std::puts("Their fall, against Box2D");
    race(dealt(again), stepsPerSecond);
    timeTheLargestCrowd();
}
