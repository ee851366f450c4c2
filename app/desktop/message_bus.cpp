#include "desktop/message_bus.hpp"

#include <QDBusVariant>
#include <QFile>

namespace glow {
namespace {

BusObject propertiesOf(BusObject object) {
    object.interface = "org.freedesktop.DBus.Properties";
    return object;
}

} // namespace

bool hasSessionBus() {
    return !qEnvironmentVariableIsEmpty("DBUS_SESSION_BUS_ADDRESS") ||
           QFile::exists(qEnvironmentVariable("XDG_RUNTIME_DIR") + "/bus");
}

QDBusConnection connectionTo(Bus bus) {
    if (bus == Bus::system) {
        return QDBusConnection::systemBus();
    }
    return hasSessionBus() ? QDBusConnection::sessionBus() : QDBusConnection(QStringLiteral("none"));
}

QDBusMessage BusObject::message(const char* method, const QVariantList& arguments) const {
    QDBusMessage call = QDBusMessage::createMethodCall(service, path, interface, method);
    call.setArguments(arguments);
    call.setAutoStartService(false);
    return call;
}

std::optional<QVariant> BusObject::ask(const char* method, const QVariantList& arguments) const {
    const QDBusMessage answer = connectionTo(bus).call(message(method, arguments), QDBus::Block, 2000);
    return answer.type() == QDBusMessage::ReplyMessage ? std::optional(answer.arguments().value(0))
                                                       : std::nullopt;
}

std::optional<QVariant> BusObject::property(const char* name) const {
    const auto answer = propertiesOf(*this).ask("Get", {QString(interface), QString(name)});
    return answer ? std::optional(answer->value<QDBusVariant>().variant()) : std::nullopt;
}

void BusObject::setProperty(const char* name, const QVariant& value) const {
    propertiesOf(*this).ask("Set",
                            {QString(interface), QString(name), QVariant::fromValue(QDBusVariant(value))});
}

} // namespace glow
