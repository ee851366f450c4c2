// What the saver costs while the screen sleeps, and what it costs to wait for the user to go.
#include "support/live.hpp"
#include "support/measure.hpp"

#include <QCoreApplication>
#include <QElapsedTimer>

namespace {

void pass(int milliseconds) {
    testing::eventually([] { return false; }, milliseconds);
}

void start(QProcess& process, const testing::Home& home, const QStringList& arguments) {
    process.setProcessEnvironment(home.environment);
    testing::endWithUs(process);
    process.start(testing::programPath(), arguments);
}

/// With its runner, once it has settled.
void printShare(const std::string& what, qint64 pid, bool hasTarget = true) {
    pass(2000);
    const QList<qint64> processes = testing::childrenOf(pid) << pid;
    const auto used = [&] {
        double seconds = 0;
        for (const qint64 process : processes) {
            seconds += testing::cpuSecondsOf(process);
        }
        return seconds;
    };
    QElapsedTimer clock;
    clock.start();
    const double before = used();
    pass(6000);
    const double percent = (used() - before) * 100'000 / static_cast<double>(clock.elapsed());
    hasTarget ? testing::printTarget(what, percent, "% of a core", testing::Bound::atMost, 1)
              : testing::printFigure(what, percent, "% of a core");
}

} // namespace

int main(int argc, char** argv) {
    const QCoreApplication application(argc, argv);
    testing::Home home;
    const testing::XServer x(1920, 1080);
    x.offerTo(home);
    QProcess saver;
    start(saver, home, {"saver", "doom-fire"});
    printShare("The saver, showing the fire at 1920x1080", saver.processId(), false);
    home.execute("xset", {"s", "activate"});
    printShare("With the screen asleep", saver.processId());
    saver.terminate();
    saver.waitForFinished();

    QProcess idle;
    start(idle, home, {"idle"});
    printShare("`idleglow idle`, waiting", idle.processId());
    testing::printFigure("Its resident memory",
                         static_cast<double>(testing::residentBytes(idle.processId())) / 1e6, "MB");
    idle.terminate();
    idle.waitForFinished();
}
