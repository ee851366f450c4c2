// A headless show of the test card, with its owner connected.
#pragma once

#include "support/live.hpp"

namespace testing {

struct CardShow {
    explicit CardShow(const QStringList& flags = {})
        : show(home, QStringList{testCard(), "--headless", "--size", "320x200", "--fade", "0"} + flags),
          owner(show) {}

    QString invitation() { return owner.call("guests.invite")["token"].toString(); }
    double readout(const char* id) { return owner.call("stats.get")["readouts"][id].toDouble(); }
    Response set(const QJsonObject& values) { return owner.call("params.set", {{"values", values}}); }

    Home home;
    LiveShow show;
    Client owner;
};

} // namespace testing
