// What a saver and a wallpaper cost at 1920x1080 with no GPU. CPU time is the host's and every runner's.
#include "support/measure.hpp"
#include "support/sway.hpp"

#include <QCoreApplication>
#include <QJsonDocument>
#include <QThread>

namespace {

using namespace testing;

struct Use {
    double cores;
    double fps;
};

Use useOf(const LiveShow& show, int settlingSeconds) {
    constexpr int seconds = 4;
    Client owner(show);
    QThread::sleep(settlingSeconds);
    const auto cpu = [family = familyOf(show.pid())] { return cpuSecondsOf(family); };
    const double frames = owner.call("stats.get")["frames"].toDouble();
    const double before = cpu();
    QThread::sleep(seconds);
    return {(cpu() - before) / seconds, (owner.call("stats.get")["frames"].toDouble() - frames) / seconds};
}

void measureSavers(const Home& home) {
    QList<QStringList> calm;
    QList<QStringList> looks;
    {
        const LiveShow show(home, {"run", "--headless"});
        for (const QJsonValue playlist : Client(show).call("playlists.list").result.toArray()) {
            for (const QJsonValue item :
                 playlist["name"] == "party" ? QJsonArray() : playlist["items"].toArray()) {
                QStringList look{item["effect"].toString()};
                if (item["preset"].isString()) {
                    look << "--preset" << item["preset"].toString();
                }
                if (!looks.contains(look)) {
                    looks.append(look);
                }
                if (playlist["name"] == "calm") {
                    calm.append(look);
                }
            }
        }
    }
    for (const QStringList& look : looks) {
        const Use use = useOf(LiveShow(home, QStringList{"saver"} + look), 6);
        printTarget(look.join(' ').toStdString(), use.cores, "cores", Bound::atMost, 0.25);
        if (calm.contains(look)) {
            printTarget("  its rate", std::round(use.fps), "frames a second", Bound::atLeast, 20);
        } else {
            printFigure("  its rate", use.fps, "frames a second");
        }
    }
}

void measureCoveredWallpaper(const Home& home) {
    const LiveShow wallpaper(home, {"wallpaper", "aurora"});
    const LiveShow above(home, {testCard(), "--fullscreen", "--instance", "above"});
    if (above.link().isEmpty()) {
        qFatal("the window that covers it did not start");
    }
    printTarget("a covered wallpaper", 100 * useOf(wallpaper, 3).cores, "% of a core", Bound::atMost, 1);
}

void measureOnWayland() {
    Home home;
    const SwayCompositor sway(home, "headless", "output * mode 1920x1080\n");
    home.environment.insert("WAYLAND_DISPLAY", "wayland-1");
    const auto perFrame = [&](const QStringList& command) {
        const Use use = useOf(LiveShow(home, command + QStringList{"doom-fire", "--set", "mode=steady"}), 3);
        return use.cores / use.fps;
    };
    printFigure("on Wayland, a frame of the fire as a saver, against a kiosk's",
                perFrame({"saver"}) / perFrame({"run", "--kiosk"}), "times");
}

} // namespace

int main(int argc, char** argv) {
    const QCoreApplication application(argc, argv);
    const XServer server(1920, 1080);
    Home home;
    server.offerTo(home);
    home.execute("xset", {"s", "off"}); // after ten minutes X would blank the screen, and the savers rest
    measureCoveredWallpaper(home);
    measureOnWayland();
    measureSavers(home);
}
