// What a show costs while nobody can see it, against the same show playing.
#include "support/live.hpp"
#include "support/measure.hpp"

#include <QCoreApplication>

using namespace testing;

namespace {

void letPass(std::chrono::seconds time) {
    const auto end = std::chrono::steady_clock::now() + time;
    eventually([&] { return std::chrono::steady_clock::now() > end; });
}

/// Of one core, for the host and its runners together.
double percentUsed(const LiveShow& show) {
    constexpr std::chrono::seconds watched{15};
    const auto used = [&] {
        double seconds = cpuSecondsOf(show.pid());
        for (const qint64 runner : childrenOf(show.pid())) {
            seconds += cpuSecondsOf(runner);
        }
        return seconds;
    };
    letPass(std::chrono::seconds(3));
    const double before = used();
    letPass(watched);
    return 100 * (used() - before) / watched.count();
}

} // namespace

int main(int argc, char** argv) {
    const QCoreApplication application(argc, argv);
    Home home;
    const XServer display(1280, 720);
    display.offerTo(home);
    LiveShow show(home, {"gpu-fire", "--kiosk"});
    Client owner(show); // a phone that stays connected, with no preview
    printFigure("gpu-fire as a kiosk, playing", percentUsed(show), "% of a core");
    owner.call("schedule.set", {{"rules", QJsonArray{"off"}}});
    printTarget("in off hours", percentUsed(show), "% of a core", Bound::atMost, 1);
    owner.call("schedule.set", {{"rules", QJsonArray{"on"}}});
    home.execute("xdotool",
                 {"search", "--onlyvisible", "--pid", QString::number(show.pid()), "windowunmap", "%@"});
    printTarget("hidden", percentUsed(show), "% of a core", Bound::atMost, 1);
    return show.stop();
}
