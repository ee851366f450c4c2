// Each newer generator's cover, full screen at 1920x1080 with no GPU. The host and the runner share one core,
// and the X server has another.
#include "support/live.hpp"
#include "support/measure.hpp"

#include <QCoreApplication>
#include <QElapsedTimer>
#include <QJsonArray>
#include <QJsonDocument>

#include <sched.h>

using namespace testing;

namespace {

void keepToCore(int core) {
    cpu_set_t cores;
    CPU_ZERO(&cores);
    CPU_SET(core, &cores);
    sched_setaffinity(0, sizeof cores, &cores);
}

} // namespace

int main(int argc, char** argv) {
    const QCoreApplication application(argc, argv);
    keepToCore(1);
    const XServer server(1920, 1080);
    Home home;
    server.offerTo(home);
    keepToCore(0);
    const LiveShow show(home, {"--fullscreen", "--fps", "30", "--fade", "0"});
    keepToCore(1);
    Client owner(show);
    const auto cpu = [&] { return cpuSecondsOf(familyOf(show.pid())); };
    for (const auto& each : owner.call("effects.list").result.toArray()) {
        const QJsonObject effect = each.toObject();
        const QString id = effect["id"].toString();
        const QJsonArray tags = effect["tags"].toArray();
        if (!id.startsWith("ig-") || effect["role"] != "generator" || tags.contains("overlay") ||
            tags.contains("media")) {
            continue;
        }
        owner.call("effect.select", {{"id", id}, {"cover", true}});
        letPass(std::chrono::seconds(3));
        const double framesBefore = owner.call("stats.get")["frames"].toDouble();
        const double cpuBefore = cpu();
        QElapsedTimer clock;
        clock.start();
        letPass(std::chrono::seconds(4));
        const double frames = owner.call("stats.get")["frames"].toDouble() - framesBefore;
        const double seconds = static_cast<double>(clock.elapsed()) / 1000;
        printTarget(QString("%1, on %2 of the core")
                        .arg(id)
                        .arg((cpu() - cpuBefore) / seconds, 0, 'f', 2)
                        .toStdString(),
                    frames / seconds, "fps", Bound::atLeast, 29.5);
    }
}
