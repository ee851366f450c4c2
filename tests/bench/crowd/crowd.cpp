// 200 guests each send 60 pointer moves a second while 20 more watch the preview, all on loopback, against
// the same show with nobody there. The owner's delay runs from sending a change to finding it on the X
// server's screen.
#include "support/measure.hpp"
#include "support/raw_client.hpp"

#include <QCoreApplication>
#include <QElapsedTimer>

#include <atomic>
#include <cmath>
#include <random>
#include <sys/socket.h>
#include <thread>
#include <unistd.h>

namespace {

using namespace testing;

constexpr int guestCount = 200;
constexpr int viewerCount = 20;
constexpr int loadSeconds = 100;

/// The sockets are opened through Qt and then driven from one thread by system calls, so that the load takes
/// as little as it can of the cores that it shares with the show.
class Crowd {
public:
    Crowd(int port, const QString& invitation) {
        for (int index = 0; index < guestCount + viewerCount; ++index) {
            RawClient client(port);
            client.join(invitation);
            if (index < guestCount) {
                client.notify("input.pointer", R"([0, "down", 0.5, 0.5])");
            } else {
                client.notify("preview.start", "{}");
            }
            sockets_.push_back(dup(static_cast<int>(client.socket.socketDescriptor())));
        }
        thread_ = std::jthread([this](const std::stop_token& stop) { run(stop); });
    }

    std::atomic<long> moves = 0;
    std::atomic<long> previewBytes = 0;

private:
    void run(const std::stop_token& stop) {
        // Phones are not in step, so each sixtieth of a second is spread over ten sends.
        constexpr int groups = 10;
        std::vector<char> scratch(256 * 1024);
        const auto start = std::chrono::steady_clock::now();
        for (long turn = 0; !stop.stop_requested(); ++turn) {
            std::this_thread::sleep_until(start +
                                          turn * std::chrono::nanoseconds(1'000'000'000 / 60 / groups));
            for (auto index = static_cast<int>(turn % groups); index < std::ssize(sockets_);
                 index += groups) {
                if (index < guestCount) {
                    const double angle = static_cast<double>(turn) / 300 + index;
                    send(index,
                         R"({"jsonrpc":"2.0","method":"input.pointer","params":{"id":0,"phase":"move","x":)" +
                             QByteArray::number(0.5 + 0.45 * std::sin(angle * 0.7 + index)) + R"(,"y":)" +
                             QByteArray::number(0.4 + 0.3 * std::cos(angle)) + "}}");
                    ++moves;
                } else if (turn / groups % 60 == 0) {
                    // In place of answering pings.
                    send(index, R"({"jsonrpc":"2.0","method":"input.wheel","params":[0]})");
                }
                if (index >= guestCount || turn / groups % 30 == 0) {
                    const auto count = recv(sockets_[index], scratch.data(), scratch.size(), MSG_DONTWAIT);
                    previewBytes += index >= guestCount && count > 0 ? count : 0;
                }
            }
        }
    }

    void send(int index, const QByteArray& text) {
        const QByteArray frame = RawClient::textFrame(text);
        if (::send(sockets_[index], frame.data(), frame.size(), MSG_NOSIGNAL) != frame.size()) {
            qFatal("a guest was cut off, or the service stopped reading");
        }
    }

    std::vector<int> sockets_;
    std::jthread thread_;
};

struct Phase {
    double fps = 0;
    std::vector<double> delaysMs;
};

/// Frames that the owner's changes cause are left out of the rate, since they could hide ones that were
/// missed.
Phase watch(const XServer& server, Client& owner, int seconds) {
    const auto blue = [&] {
        int blueOverRed = 0;
        for (int x = 0; x < 1280; x += 80) {
            blueOverRed += qBlue(server.pixel(x, 640)) - qRed(server.pixel(x, 640));
        }
        return blueOverRed > 0;
    };
    const auto frames = [&] { return owner.call("stats.get")["frames"].toDouble(); };
    Phase phase;
    const double before = frames();
    QElapsedTimer clock;
    clock.start();
    eventually([&] { return clock.elapsed() > seconds * 1000 / 3; }, seconds * 1000);
    phase.fps = (frames() - before) * 1000 / static_cast<double>(clock.elapsed());

    std::mt19937 random(1);
    while (clock.elapsed() < seconds * 1000) {
        // Over six changes a second would be flashing, which the limiter holds back in full screen.
        std::this_thread::sleep_for(std::chrono::microseconds(200'000 + random() % 17'000));
        const bool was = blue();
        QElapsedTimer delay;
        delay.start();
        const int id =
            owner.send("params.set", {{"values", QJsonObject{{"palette", was ? "classic" : "gas"}}}});
        owner.socket.flush();
        while (blue() == was && delay.elapsed() < 2000) {
            std::this_thread::sleep_for(std::chrono::microseconds(500));
        }
        phase.delaysMs.push_back(static_cast<double>(delay.nsecsElapsed()) / 1e6);
        if (const Response response = owner.await(id); response.error != 0) {
            qFatal("%s", qPrintable(response.message));
        }
    }
    return phase;
}

} // namespace

int main(int argc, char** argv) {
    const QCoreApplication application(argc, argv);
    const XServer server(1280, 720);
    Home home;
    server.offerTo(home);
    const LiveShow show(home, {"doom-fire", "--fullscreen", "--set", "speed=60", "--set", "mode=steady"});
    Client owner(show);
    eventually([&] { return owner.call("stats.get")["frames"].toInt() > 120; });
    const auto megabytes = [&] {
        double total = 0;
        for (const qint64 pid : familyOf(show.pid())) {
            total += static_cast<double>(residentBytes(pid)) / 1e6;
        }
        return total;
    };

    const Phase alone = watch(server, owner, 15);
    Crowd crowd(show.port(), owner.call("guests.invite")["token"].toString());
    watch(server, owner, 5);
    const double settled = megabytes();
    const double cpuBefore = cpuSecondsOf(show.pid());
    const long movesBefore = crowd.moves;
    const long bytesBefore = crowd.previewBytes;
    const Phase crowded = watch(server, owner, loadSeconds);

    printFigure("Guests connected at the end",
                static_cast<double>(owner.call("guests.list")["guests"].toArray().size()), "");
    printFigure("Pointer moves sent", static_cast<double>(crowd.moves - movesBefore) / loadSeconds / 1000,
                "thousand a second");
    printFigure("Preview for each viewer",
                static_cast<double>(crowd.previewBytes - bytesBefore) / loadSeconds / viewerCount / 1000,
                "kB a second");
    printFigure("The host's CPU", (cpuSecondsOf(show.pid()) - cpuBefore) / loadSeconds, "cores");
    printFigure("Frame rate alone", alone.fps, "fps");
    printTarget("Frame rate in the crowd, against that", 100 * crowded.fps / alone.fps, "%", Bound::atLeast,
                95);
    printFigure("Owner's change to the screen, alone: 99th percentile", percentile(alone.delaysMs, 0.99),
                "ms");
    printFigure("The same in the crowd: median of " + std::to_string(crowded.delaysMs.size()),
                percentile(crowded.delaysMs, 0.5), "ms");
    printTarget("The same in the crowd: 99th percentile", percentile(crowded.delaysMs, 0.99), "ms",
                Bound::atMost, 50);
    printFigure("Resident after 5 s of the crowd", settled, "MB");
    printTarget("Resident at the end, against that", megabytes() / settled, "times", Bound::atMost, 1.05);
}
