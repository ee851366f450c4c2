// A headless show whose owner watches the meter.
#pragma once

#include "support/live.hpp"

namespace testing {

/// Programs that it starts know only the sound server at `socket` in this home, whether or not there is one.
struct QuietHome : Home {
    QuietHome() {
        environment.insert("PULSE_SERVER", "unix:" + path("socket"));
        environment.insert("DBUS_SESSION_BUS_ADDRESS", "unix:path=" + path("no-bus"));
    }
};

struct Listener {
    explicit Listener(const Home& home, const QStringList& flags = {})
        : show(home, QStringList{testCard(), "--headless", "--size", "64x48", "--fps", "20"} + flags),
          owner(show) {}

    Response meter() { return owner.call("audio.get"); }
    Response pick(const QString& source) { return owner.call("audio.set", {{"source", source}}); }
    QString problem() { return meter()["problem"].toString(); }

    /// Waits until that band alone is lit.
    bool hears(const QString& band) {
        return eventually([&] {
            const Response now = meter();
            const double all = now["bass"].toDouble() + now["mid"].toDouble() + now["treble"].toDouble();
            return now[band].toDouble() > 0.8 && all < 1.1 && now["listening"].toBool() &&
                   now["problem"].isNull();
        });
    }

    QStringList sources() {
        QStringList ids;
        for (const auto& source : owner.call("audio.sources").result.toArray()) {
            ids << source.toObject()["id"].toString();
        }
        return ids;
    }

    LiveShow show;
    Client owner;
};

} // namespace testing
