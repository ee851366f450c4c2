// What layers cost, full screen at 1920x1080 with no GPU. CPU time is the host's and every runner's.
#include "imaging/blend.hpp"
#include "support/live.hpp"
#include "support/measure.hpp"

#include <QCoreApplication>
#include <QElapsedTimer>
#include <QPainter>
#include <QThread>

#include <random>

namespace {

using namespace testing;

constexpr int rounds = 5;

double coresFor(const Home& home, const QStringList& content) {
    const LiveShow show(home, content + QStringList{"--fullscreen"});
    Client owner(show);
    eventually([&] { return owner.call("stats.get")["frames"].toDouble() > 120; });
    const auto cpu = [family = familyOf(show.pid())] { return cpuSecondsOf(family); };
    constexpr int seconds = 4;
    const double before = cpu();
    QThread::sleep(seconds);
    return (cpu() - before) / seconds;
}

void measureLayers(const Home& home) {
    QImage logo(512, 512, QImage::Format_ARGB32);
    logo.fill(0);
    QPainter painter(&logo);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setBrush(QColor(80, 160, 255, 220));
    painter.drawEllipse(logo.rect());
    painter.end();
    logo.save(home.path("logo.png"));
    const QByteArray fire =
        R"({"format": 1, "layers": [{"effect": "doom-fire", "params": {"mode": "steady"}})";
    // Both lie over the flames, so that they are blended in every frame.
    const std::vector<QStringList> contents{
        {"doom-fire", "--set", "mode=steady"},
        {"--scene", home.write("one.json", fire + "]}")},
        {"--scene",
         home.write(
             "three.json",
             fire +
                 R"(, {"effect": "picture", "params": {"file": "logo.png"}, "place": [0.8, 0.7, 0.15, 0.25]}, {"effect": "clock", "place": [0.02, 0.7, 0.3, 0.26]}]})")}};
    std::vector<std::vector<double>> samples(contents.size());
    for (int round = 0; round < rounds; ++round) {
        for (std::size_t index = 0; index < contents.size(); ++index) {
            samples[index].push_back(coresFor(home, contents[index]));
        }
    }
    const double alone = percentile(samples[0], 0.5);
    printFigure("the fire alone", alone, "cores");
    printFigure("as a scene of one layer", percentile(samples[1], 0.5) / alone, "times");
    printTarget("under a logo and a clock", percentile(samples[2], 0.5) / alone, "times", Bound::atMost, 1.5);
}

void measureBlends() {
    constexpr std::array modes{QPainter::CompositionMode_SourceOver, QPainter::CompositionMode_Plus,
                               QPainter::CompositionMode_Screen,     QPainter::CompositionMode_Multiply,
                               QPainter::CompositionMode_Lighten,    QPainter::CompositionMode_Difference};
    QImage below(1920, 1080, QImage::Format_RGB32);
    QImage above(below.size(), QImage::Format_ARGB32_Premultiplied);
    std::mt19937 random(1);
    for (int index = 0; index < 1920 * 1080; ++index) {
        below.setPixel(index % 1920, index / 1920, random());
        above.setPixel(index % 1920, index / 1920, qPremultiply(random()));
    }
    for (std::size_t blend = 0; blend < modes.size(); ++blend) {
        for (const double opacity : {1.0, 0.7}) {
            const auto ours = [&] {
                for (int y = 0; y < below.height(); ++y) {
                    glow::blendRowOver(reinterpret_cast<std::uint32_t*>(below.scanLine(y)),
                                       reinterpret_cast<const std::uint32_t*>(above.constScanLine(y)),
                                       below.width(), glow::opacityLevel(opacity),
                                       static_cast<glow::Blend>(blend));
                }
            };
            const auto qt = [&] {
                QPainter painter(&below);
                painter.setCompositionMode(modes[blend]);
                painter.setOpacity(opacity);
                painter.drawImage(0, 0, above);
            };
            const std::vector<double> seconds = alternate(31, {ours, qt});
            printTarget(std::string(glow::blendNames[blend]) + (opacity < 1 ? " at 70%" : "") +
                            ": speed against QPainter",
                        seconds[1] / seconds[0], "times", Bound::atLeast, 1);
        }
    }
}

/// The filter covers the right half, so the two halves' colours differ by the frames that it is behind.
void measureFilterDelay(const Home& home, const XServer& server) {
    const QString scene =
        home.write("delay.json", R"({"format": 1, "layers": [{"effect": ")" FRAME_COUNTER
                                 R"("}, {"effect": "mirror", "place": [0.5, 0, 0.5, 1]}]})");
    const LiveShow show(home, {"--scene", scene, "--fullscreen", "--flash-limit=false"});
    const auto countAt = [&](int x) { return static_cast<double>(server.pixel(x, 540) & 0xFFFFFF); };
    eventually([&] { return countAt(950) > 240; });
    std::vector<double> delays;
    for (int sample = 0; sample < 600; ++sample) {
        delays.push_back(countAt(950) - countAt(970));
        QThread::msleep(7);
    }
    printFigure("a gl filter's delay: median", percentile(delays, 0.5), "frames");
    printTarget("a gl filter's delay: 99th percentile", percentile(delays, 0.99), "frames", Bound::atMost, 1);
}

} // namespace

int main(int argc, char** argv) {
    const QCoreApplication application(argc, argv);
    const XServer server(1920, 1080);
    Home home;
    server.offerTo(home);
    measureLayers(home);
    measureBlends();
    measureFilterDelay(home, server);
}
