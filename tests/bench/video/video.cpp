// What video, a slideshow and recording cost.
#include "support/live.hpp"
#include "support/measure.hpp"

#include <QCoreApplication>
#include <QDir>
#include <QElapsedTimer>

#include <filesystem>

using namespace testing;

namespace {

/// The cores that a process and its children use over a few seconds.
double coresOf(qint64 pid) {
    const auto used = [pid] { return cpuSecondsOf(familyOf(pid)); };
    letPass(std::chrono::milliseconds(1500));
    const double before = used();
    QElapsedTimer timer;
    timer.start();
    letPass(std::chrono::milliseconds(4000));
    return (used() - before) * 1000 / static_cast<double>(timer.elapsed());
}

void measureVideo(const Home& home) {
    home.execute("ffmpeg", {"-f", "lavfi", "-i", "testsrc2=1920x1080:30:4,noise=alls=8:allf=t", "-preset",
                            "veryfast", "-b:v", "8M", "-pix_fmt", "yuv420p", "clip.mp4"});
    std::vector<double> ours;
    std::vector<double> theirs;
    std::vector<double> rates;
    for (int round = 0; round < 3; ++round) {
        {
            const LiveShow show(home, {"clip.mp4", "--kiosk"});
            ours.push_back(coresOf(show.pid()));
            rates.push_back(Client(show).call("stats.get")["fps"].toDouble());
        }
        QProcess mpv;
        endWithUs(mpv);
        mpv.setProcessEnvironment(home.environment);
        mpv.start("mpv", {"--no-config", "--vo=x11", "--geometry=1920x1080+0+0", "--loop", "--really-quiet",
                          home.path("clip.mp4")});
        mpv.waitForStarted();
        theirs.push_back(coresOf(mpv.processId()));
        mpv.kill();
        mpv.waitForFinished();
    }
    printTarget("video: frame rate", percentile(rates, 0.5), "fps", Bound::atLeast, 29);
    printFigure("video: host and runner", percentile(ours, 0.5), "cores");
    printFigure("mpv --vo=x11", percentile(theirs, 0.5), "cores");
    printTarget("video: against mpv", percentile(ours, 0.5) / percentile(theirs, 0.5), "times", Bound::atMost,
                1.2);
}

void measureSlideshow(const Home& home) {
    home.execute("ffmpeg", {"-i", "clip.mp4", "-frames", "1", "-s", "4000x3000", "photo.jpg"});
    std::map<int, std::vector<double>> starts;
    for (const int count : {10, 10'000}) {
        QDir(home.path()).mkdir(QString::number(count));
        for (int index = 0; index < count; ++index) {
            std::filesystem::create_hard_link(
                home.path("photo.jpg").toStdString(),
                home.path(QStringLiteral("%1/%2.jpg").arg(count).arg(index)).toStdString());
        }
    }
    for (const int count : {10, 10'000, 10, 10'000, 10, 10'000}) {
        QElapsedTimer timer;
        timer.start();
        home.run({"render", QString::number(count) + "/", "--size", "1920x1080", "--frames", "1", "-o", "-"});
        starts[count].push_back(static_cast<double>(timer.elapsed()));
    }
    printFigure("slideshow: to its first frame, with 10 photos", percentile(starts[10], 0.5), "ms");
    printTarget("slideshow: with 10,000, against that",
                percentile(starts[10'000], 0.5) / percentile(starts[10], 0.5), "times", Bound::atMost, 1.2);
    const LiveShow show(home, {"10/", "--kiosk", "--set", "duration=60"});
    printFigure("slideshow: panning and zooming", coresOf(show.pid()), "cores");
}

void measureRecording(const Home& home) {
    const LiveShow show(home, {"doom-fire", "--kiosk", "--set", "speed=60", "--set", "mode=steady"});
    Client owner(show);
    const double plainCores = coresOf(show.pid());
    const double plain = owner.call("stats.get")["fps"].toDouble();
    owner.call("recording.keep");
    printFigure("recording: adds", coresOf(show.pid()) - plainCores, "cores");
    printTarget("recording: the fire's frame rate, against none",
                owner.call("stats.get")["fps"].toDouble() / plain, "times", Bound::atLeast, 0.98);
}

} // namespace

int main(int argc, char** argv) try {
    const QCoreApplication application(argc, argv);
    const XServer server(1920, 1080);
    Home home;
    server.offerTo(home);
    measureVideo(home);
    measureSlideshow(home);
    measureRecording(home);
} catch (const std::exception& error) {
    qCritical("%s", error.what());
    return 1;
}
