// Calls on D-Bus. None of them starts a bus, or a service that is not running.
#pragma once

#include <QDBusConnection>
#include <QDBusMessage>

#include <optional>

namespace glow {

enum class Bus { session, system };

/// If not, libdbus would launch one for whoever asks.
bool hasSessionBus();

/// It is not connected if there is no such bus.
QDBusConnection connectionTo(Bus bus);

struct BusObject {
    Bus bus;
    const char* service;
    const char* path;
    const char* interface;

    QDBusMessage message(const char* method, const QVariantList& arguments = {}) const;
    /// These wait, for two seconds at most. They give the answer's first value, or nothing after a failure.
    std::optional<QVariant> ask(const char* method, const QVariantList& arguments = {}) const;
    std::optional<QVariant> property(const char* name) const;
    void setProperty(const char* name, const QVariant& value) const;
};

} // namespace glow
