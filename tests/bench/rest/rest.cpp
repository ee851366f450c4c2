// What a show costs while nobody can see it, against the same show playing, and what it costs to wait for the
// user to go.
#include "support/live.hpp"
#include "support/measure.hpp"

#include <QCoreApplication>
#include <QElapsedTimer>

using namespace testing;

namespace {

/// Of one core, for a process and its children together, once they have settled.
double percentUsed(qint64 pid) {
    letPass(std::chrono::seconds(3));
    const QList<qint64> processes = familyOf(pid);
    const auto used = [&] { return cpuSecondsOf(processes); };
    QElapsedTimer clock;
    clock.start();
    const double before = used();
    letPass(std::chrono::seconds(14));
    return (used() - before) * 100'000 / static_cast<double>(clock.elapsed());
}

/// A program that has ended costs nothing too.
void printRest(const std::string& what, const QProcess& process) {
    const double percent = percentUsed(process.processId());
    if (process.state() != QProcess::Running) {
        qFatal("%s: the program has ended", what.c_str());
    }
    printTarget(what, percent, "% of a core", Bound::atMost, 1);
}

void measureShow(const Home& home) {
    const auto order = [&](const char* program, const QStringList& words) {
        if (const Finished finished = home.execute(program, words); finished.status != 0) {
            qFatal("%s failed: %s", program, qPrintable(finished.err));
        }
    };
    LiveShow show(home, {"gpu-fire", "--kiosk"});
    Client owner(show); // a phone that stays connected, with no preview
    printFigure("gpu-fire as a kiosk at 1280x720, playing", percentUsed(show.pid()), "% of a core");
    order("xset", {"s", "activate"});
    printRest("with the screen asleep", show.process);
    order("xset", {"s", "reset"});
    owner.call("schedule.set", {{"rules", QJsonArray{"off"}}});
    printRest("in off hours", show.process);
    owner.call("schedule.set", {{"rules", QJsonArray{"on"}}});
    order("xdotool", {"search", "--sync", "--onlyvisible", "--name", "idleglow", "windowunmap", "%@"});
    printRest("hidden", show.process);
    show.stop();
}

void measureIdle(const Home& home) {
    QProcess idle;
    idle.setProcessEnvironment(home.environment);
    endWithUs(idle);
    idle.start(programPath(), {"idle"});
    printRest("`idleglow idle`, waiting", idle);
    printFigure("its resident memory", static_cast<double>(residentBytes(idle.processId())) / 1e6, "MB");
    idle.terminate();
    idle.waitForFinished();
}

} // namespace

int main(int argc, char** argv) {
    const QCoreApplication application(argc, argv);
    Home home;
    const XServer display(1280, 720);
    display.offerTo(home);
    measureShow(home);
    measureIdle(home);
}
