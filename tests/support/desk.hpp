// A home folder on an X server of its own, and what its user can do there.
#pragma once

#include "support/live.hpp"

#include <QTest>

#include <grp.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <csignal>

namespace testing {

constexpr QRgb cardColor = 0xFF404080;
constexpr QRgb otherCardColor = 0xFFC08040;

/// Whether the test card's corners are at those of `place`, once it is turned clockwise by `rotation`.
inline bool showsCard(const QImage& screen, const QRect& place, int rotation = 0) {
    const QList<QRgb> colors{0xFFFF0000, 0xFF00FF00, 0xFFFFFF00, 0xFF0000FF};
    const QList<QPoint> corners{place.topLeft(), place.topRight(), place.bottomRight(), place.bottomLeft()};
    bool shown = screen.rect().contains(place);
    for (int corner = 0; corner < 4 && shown; ++corner) {
        shown = screen.pixel(corners[(corner + rotation / 90) % 4]) == colors[corner];
    }
    return shown;
}

/// A program that runs in `home` for as long as this lives.
class Resident : public QProcess {
public:
    /// Some programs refuse to run as root. For those, root gives the home folder to another user.
    enum User { same, ordinary };

    Resident(const Home& home, const QString& program, const QStringList& arguments, User user = same) {
        constexpr int nobody = 65534;
        const bool drops = user == ordinary && getuid() == 0;
        if (drops) {
            home.execute("chown", {"-R", QString::number(nobody), home.path()});
        }
        setChildProcessModifier([drops] {
            if (drops && (setgroups(0, nullptr) != 0 || setgid(nobody) != 0 || setuid(nobody) != 0)) {
                _exit(1);
            }
            prctl(PR_SET_PDEATHSIG, SIGTERM);
        });
        setProcessEnvironment(home.environment);
        setWorkingDirectory(home.path());
        setStandardInputFile(nullDevice());
        start(program, arguments);
        waitForStarted();
    }
    ~Resident() override {
        terminate();
        if (!waitForFinished(5000)) {
            kill();
            waitForFinished();
        }
    }

    bool ends() const {
        return eventually([this] { return state() == NotRunning; });
    }
    /// All that it has written to standard error so far.
    QString log() { return QString::fromUtf8(log_ += readAllStandardError()); }

private:
    QByteArray log_;
};

struct Desk {
    explicit Desk(bool cursor = false) : server(800, 600, cursor) {
        server.offerTo(home);
        xdotool({"mousemove", "799", "599"});
    }

    void startWindowManager() {
        manager.emplace(home, "openbox", QStringList());
        eventually([&] { // it overlooks requests that come while it starts, so wait until it obeys one
            home.execute("xdotool", {"set_num_desktops", "7"});
            return home.execute("xdotool", {"get_num_desktops"}).out == "7\n";
        });
    }

    void xdotool(const QStringList& words) const { QCOMPARE(home.execute("xdotool", words).status, 0); }

    /// Makes a part of the server a screen. The one named "A" takes the place of the whole.
    void plug(const QString& name, const QRect& place) const {
        const QString geometry =
            QString::asprintf("%d/100x%d/100+%d+%d", place.width(), place.height(), place.x(), place.y());
        QCOMPARE(
            home.execute("xrandr", {"--setmonitor", name, geometry, name == "A" ? "screen" : "none"}).status,
            0);
    }
    void unplug(const QString& name) const {
        QCOMPARE(home.execute("xrandr", {"--delmonitor", name}).status, 0);
    }

    bool comesToShow(const QRect& place, int rotation = 0) const {
        return eventually([&] { return showsCard(server.capture(), place, rotation); });
    }
    bool comesToShow(QPoint place, QRgb color) const {
        return eventually([&] { return server.pixel(place.x(), place.y()) == color; });
    }

    Home home;
    XServer server;
    std::optional<Resident> manager;
};

inline double readout(Client& client, const char* id) {
    return client.call("stats.get")["readouts"][id].toDouble();
}

/// Whether the test card stops stepping.
inline bool comesToRest(Client& client) {
    return eventually([&] {
        const double steps = readout(client, "steps");
        QTest::qWait(300); // long enough for 18 steps, were it running
        return readout(client, "steps") == steps;
    });
}

/// Whether it takes this many more steps, of which there are 60 a second.
inline bool goesOn(Client& client, int steps = 10) {
    const double before = readout(client, "steps");
    return eventually([&] { return client.closed() || readout(client, "steps") > before + steps; }) &&
           !client.closed();
}

inline void onBothSurfaces() {
    QTest::addColumn<QString>("surface");
    QTest::newRow("gl") << "gl";
    QTest::newRow("raster") << "raster";
}

} // namespace testing
