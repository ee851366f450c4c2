#include "transports/osc/osc_listener.hpp"

#include "base/text.hpp"

#include <QDeadlineTimer>
#include <QNetworkDatagram>
#include <QNetworkProxy>
#include <QUdpSocket>

namespace glow {
namespace {

constexpr std::string_view ownAddresses = "/idleglow/";
constexpr std::string_view paramAddresses = "param/";
/// A flood must not hold up the frames. What does not fit in the socket's buffer is lost.
constexpr std::chrono::milliseconds oscTurn{2};

} // namespace

OscListener::OscListener(const Address& where, ControllerActions& actions, SignalBus& signals)
    : actions_(actions), signals_(signals), socket_(std::make_unique<QUdpSocket>()) {
    requireOsc();
    const QHostAddress host(QString::fromStdString(where.host));
    socket_->setProxy(QNetworkProxy::NoProxy);
    if (host.isNull() ||
        !socket_->bind(host, static_cast<quint16>(where.port), QUdpSocket::DontShareAddress)) {
        throw Failure::system("cannot listen for OSC on " + inQuotes(where.host) + ", port " +
                              std::to_string(where.port) + ": " +
                              (host.isNull() ? "it is not a numeric address such as 127.0.0.1"
                                             : socket_->errorString().toStdString()));
    }
    QObject::connect(socket_.get(), &QUdpSocket::readyRead, [this] { readPackets(); });
}

OscListener::~OscListener() = default;

std::string OscListener::address() const {
    return hostAndPort(socket_->localAddress().toString().toStdString(), socket_->localPort());
}

void OscListener::readPackets() {
    for (const QDeadlineTimer turn(oscTurn); socket_->hasPendingDatagrams();) {
        if (turn.hasExpired()) {
            QTimer::singleShot(oscTurn, Qt::PreciseTimer, socket_.get(), [this] { readPackets(); });
            return;
        }
        try {
            for (const OscMessage& message : readOscPacket(socket_->receiveDatagram().data().toStdString())) {
                act(message);
            }
        } catch (const Failure& failure) {
            actions_.log(failure.what());
        }
    }
}

void OscListener::act(const OscMessage& message) {
    const Json first = message.arguments.empty() ? Json(true) : message.arguments.front();
    if (!message.address.starts_with(ownAddresses)) {
        if (const std::string signal = "osc." + message.address;
            isControllerSignal(signal) && (first.is_number() || first.is_boolean())) {
            signals_.set(signal, first.is_number() ? first.get<double>() : first == true ? 1 : 0);
        }
        return;
    }
    const std::string what = message.address.substr(ownAddresses.size());
    try {
        if (what.starts_with(paramAddresses)) {
            actions_.setParam(what.substr(paramAddresses.size()),
                              message.arguments.size() > 1 ? message.arguments : first);
            return;
        }
        indexOfName("address", what, {"effect", "preset", "scene", "next", "previous", "tap"});
    } catch (const Failure& failure) {
        actions_.log(failure.within(message.address).what()); // the rest of its bundle still counts
        return;
    }
    if (what == "effect") {
        actions_.call("look ", "effect.select", {{"id", first}});
    } else if (what == "preset" || what == "scene") {
        actions_.call("look ", what + "s.load", {{"name", first}});
    } else if (first != 0 && first != false) { // a button sends those when it is let go
        actions_.call(what == "tap" ? "tempo" : "look ", what == "tap" ? "tempo.tap" : "effect." + what, {});
    }
}

} // namespace glow
