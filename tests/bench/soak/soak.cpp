// Months of a kiosk's life in minutes: 2,000 switches between effects, scenes and video, with guests coming
// and going and runners being killed.
//
// Each measurement is taken in the same state: the fire alone, with only the owner connected.
#include "support/live.hpp"
#include "support/measure.hpp"

#include <QCoreApplication>

#include <csignal>
#include <deque>
#include <random>

using namespace testing;

namespace {

constexpr int switches = 2000;
constexpr int measureEvery = 250;
constexpr std::size_t crowd = 6;

struct Usage {
    double megabytes = 0;
    double descriptors = 0;
    double processes = 0;
};

class Soak {
public:
    explicit Soak(const LiveShow& show) : show_(show), owner_(show) {
        for (const QJsonValue effect : owner_.call("effects.list").result.toArray()) {
            effects_[effect["role"].toString()] << effect["id"].toString();
        }
        invitation_ = owner_.call("guests.invite")["token"].toString();
    }

    void step(int number) {
        if (number % 3 == 0) {
            changeGuests();
        }
        if (number % 7 == 0) { // cancelled by the switch that follows
            owner_.send("effect.select", {{"id", anyEffect()}});
        }
        // A retry is a selection that also forgives the kills, which would set every effect aside.
        const Response answer =
            number % 10 == 0   ? owner_.call("playlist.play", {{"name", "all"}})
            : number % 10 == 5 ? owner_.call("scene.set", {{"layers", anyScene()}})
            : number % 20 == 2
                ? owner_.call("effect.select", {{"id", "clip.mp4"}, {"transition", anyEffect("transition")}})
                : owner_.call("effect.retry", {{"id", anyEffect()}, {"fade", number % 2 * 0.2}});
        if (answer.error != 0) {
            std::printf("switch %d failed: %s\n", number, qPrintable(answer.message));
            ++failed;
        }
        if (number % 13 == 0) {
            owner_.call("effect.select",
                        {{"id", "ray-tracer"}, {"params", QJsonObject{{"model", "broken.obj"}}}});
        }
        if (const QList<qint64> runners = childrenOf(show_.pid()); number % 11 == 0 && !runners.isEmpty()) {
            killed += ::kill(static_cast<pid_t>(runners[static_cast<qsizetype>(random_() % runners.size())]),
                             SIGKILL) == 0
                          ? 1
                          : 0;
        }
    }

    Usage measure() {
        guests_.clear();
        owner_.call("effect.retry", {{"id", "doom-fire"}, {"fade", 0}});
        owner_.call("scene.set",
                    {{"layers", QJsonArray{QJsonObject{{"id", "main"}, {"effect", "doom-fire"}}}}});
        const auto calm = std::chrono::steady_clock::now() + std::chrono::seconds(2);
        eventually(
            [&] { return std::chrono::steady_clock::now() > calm && childrenOf(show_.pid()).size() == 1; },
            10'000);
        return {static_cast<double>(residentBytes(show_.pid())) / 1e6,
                static_cast<double>(descriptorCount(show_.pid())),
                static_cast<double>(familyOf(show_.pid()).size())};
    }

    int failed = 0;
    int killed = 0;
    int joined = 0;

private:
    QString anyEffect(const QString& role = "generator") {
        const QStringList& ids = effects_[role];
        return ids[static_cast<qsizetype>(random_() % ids.size())];
    }

    QJsonArray anyScene() {
        return {QJsonObject{
                    {"id", "main"},
                    {"effect", anyEffect()},
                    {"filters", QJsonArray{QJsonObject{{"id", "filter"}, {"effect", anyEffect("filter")}}}}},
                QJsonObject{{"id", "clip" + QString::number(random_() % 3)},
                            {"effect", "video"},
                            {"params", QJsonObject{{"file", "clip.mp4"}}},
                            {"place", QJsonArray{0.5, 0.5, 0.5, 0.5}}},
                QJsonObject{
                    {"id", "top"}, {"effect", random_() % 2 == 0 ? "clock" : "text"}, {"blend", "screen"}}};
    }

    /// One comes, holds a finger down and watches. The oldest goes, every other time without a word.
    void changeGuests() {
        Client& guest = *guests_.emplace_back(std::make_unique<Client>(show_.port(), invitation_));
        joined += guest.hello.error == 0 ? 1 : 0;
        guest.notify("input.pointer", {{"id", 1}, {"phase", "down"}, {"x", 0.5}, {"y", 0.5}});
        guest.notify("preview.start", {{"width", 160}, {"fps", 5}});
        if (guests_.size() > crowd) {
            random_() % 2 == 0 ? guests_.front()->socket.abort() : guests_.front()->socket.close();
            guests_.pop_front();
        }
    }

    const LiveShow& show_;
    Client owner_;
    QMap<QString, QStringList> effects_; ///< by role
    QString invitation_;
    std::deque<std::unique_ptr<Client>> guests_;
    std::mt19937 random_{1};
};

} // namespace

int main(int argc, char** argv) {
    const QCoreApplication application(argc, argv);
    Home home;
    const XServer display(640, 360);
    display.offerTo(home);
    home.write(".local/share/idleglow/media/broken.obj", "f 1 2 3\n");
    home.execute("ffmpeg", {"-f", "lavfi", "-i", "testsrc=size=640x360:rate=30:duration=2", "-pix_fmt",
                            "yuv420p", home.path(".local/share/idleglow/media/clip.mp4")});
    LiveShow show(home, {"--kiosk", "--brightness", "0.9"});
    Soak soak(show);
    std::vector<Usage> counts;
    for (int number = 1; number <= switches; ++number) {
        soak.step(number);
        if (number % measureEvery == 0) {
            const Usage& now = counts.emplace_back(soak.measure());
            std::printf("after %4d switches: %5.1f MB, %.0f descriptors, %.0f processes\n", number,
                        now.megabytes, now.descriptors, now.processes);
            std::fflush(stdout);
        }
    }
    printFigure("guests who came and went", soak.joined, "");
    printFigure("runners killed", soak.killed, "");
    printFigure("switches that failed", soak.failed, "");
    const Usage& early = counts[1];
    const Usage& last = counts.back();
    printTarget("the host's memory at the end, against after 500", last.megabytes / early.megabytes, "x",
                Bound::atMost, 1.1);
    printTarget("descriptors gained since then", last.descriptors - early.descriptors, "", Bound::atMost, 0);
    printTarget("processes gained since then", last.processes - early.processes, "", Bound::atMost, 0);
    return show.stop();
}
