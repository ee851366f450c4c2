// Stand-ins for the parts of a desktop that cannot run in a test.
#pragma once

#include "session.hpp"

#include <QDBusConnection>
#include <QDBusMessage>
#include <QDBusVirtualObject>

#include <atomic>
#include <thread>

struct wl_display;

namespace testing {

/// Services on a private bus. A call is known as "interface.Method", and a property as "interface.Name".
class BusServices : public QDBusVirtualObject {
public:
    BusServices(const PrivateBus& bus, const QStringList& names);
    ~BusServices() override;

    void own(const QString& name) { connection.registerService(name); }
    /// The arguments of each such call so far.
    QList<QVariantList> calls(const QString& name) const { return calls_.value(name); }

    /// Any other call gets an error.
    QMap<QString, QVariant> answers;
    QDBusConnection connection;

private:
    QString introspect(const QString&) const override { return {}; }
    bool handleMessage(const QDBusMessage& message, const QDBusConnection&) override;

    QMap<QString, QList<QVariantList>> calls_;
};

/// A compositor with two outputs, for what Debian 12's headless Sway lacks: ext-idle-notify, and outputs that
/// power down.
class Compositor {
public:
    enum class Power { wlroots, kwin };
    Compositor(Home& home, Power power);
    ~Compositor();

    std::atomic<bool> idle = false;
    std::atomic<bool> toldIdle = false;
    std::atomic<int> idleMs = 0; ///< as a client has asked
    std::atomic<bool> lit[2] = {true, true};
    std::atomic<int> powerControls = 0;

private:
    friend struct CompositorRequests;
    std::atomic<bool> running_ = true;
    std::thread thread_;
};

} // namespace testing
