#include "stand_ins.hpp"

#include <QDBusVariant>

#include <ext-idle-notify-v1.h>
#include <output-power.h>
#include <set>
#include <wayland-server-core.h>

namespace testing {

BusServices::BusServices(const PrivateBus& bus, const QStringList& names)
    : connection(QDBusConnection::connectToBus(bus.address, bus.address)) {
    connection.registerVirtualObject("/", this, QDBusConnection::SubPath);
    for (const QString& name : names) {
        own(name);
    }
}

BusServices::~BusServices() {
    connection.unregisterObject("/", QDBusConnection::UnregisterTree);
    QDBusConnection::disconnectFromBus(connection.name());
}

bool BusServices::handleMessage(const QDBusMessage& message, const QDBusConnection&) {
    const QVariantList given = message.arguments();
    const bool property = message.interface() == "org.freedesktop.DBus.Properties";
    const QString name = property ? given.value(0).toString() + "." + given.value(1).toString()
                                  : message.interface() + "." + message.member();
    calls_[name].append(given);
    if (property && message.member() == "Set") {
        answers[name] = given.value(2).value<QDBusVariant>().variant();
    }
    const QVariant answer = answers.value(name);
    return connection.send(!answer.isValid() ? message.createErrorReply(QDBusError::UnknownMethod, name)
                           : property        ? message.createReply(QVariant::fromValue(QDBusVariant(answer)))
                                             : message.createReply(answer));
}

/// Every object is served by one function, which goes by the request's name.
struct CompositorRequests {
    struct Global {
        CompositorRequests* server;
        const wl_interface* kind;
        std::atomic<bool>* lit;
    };

    static wl_resource* make(wl_client* client, const wl_interface* kind, std::uint32_t id, Global* global) {
        wl_resource* resource = wl_resource_create(client, kind, 1, id);
        wl_resource_set_dispatcher(resource, dispatch, nullptr, global, [](wl_resource* gone) {
            static_cast<Global*>(wl_resource_get_user_data(gone))->server->timers.erase(gone);
        });
        return resource;
    }

    static int dispatch(const void*, void* target, std::uint32_t, const wl_message* request,
                        wl_argument* given) {
        auto* resource = static_cast<wl_resource*>(target);
        auto* global = static_cast<Global*>(wl_resource_get_user_data(resource));
        Compositor& compositor = global->server->compositor;
        wl_client* client = wl_resource_get_client(resource);
        const std::string name = request->name;
        if (name == "get_idle_notification") {
            global->server->timers.insert(make(client, request->types[0], given[0].n, global));
            compositor.idleMs = static_cast<int>(given[1].u);
        } else if (name == "get_output_power" || name == "get") {
            auto* output =
                static_cast<Global*>(wl_resource_get_user_data(reinterpret_cast<wl_resource*>(given[1].o)));
            wl_resource* control = make(client, request->types[0], given[0].n, output);
            ++compositor.powerControls;
            name == "get" ? wl_resource_post_event(control, 1, *output->lit ? 0 : 3)
                          : wl_resource_post_event(control, 0, *output->lit ? 1 : 0);
        } else if (name == "set_mode" || name == "set") {
            *global->lit = given[0].u == (name == "set" ? 0 : 1);
        } else {
            --compositor.powerControls;
            wl_resource_destroy(resource);
        }
        return 0;
    }

    void serve(wl_display* display, const wl_interface& power) {
        Global globals[] = {{this, &wl_seat_interface},
                            {this, &ext_idle_notifier_v1_interface},
                            {this, &power},
                            {this, &wl_output_interface, &compositor.lit[0]},
                            {this, &wl_output_interface, &compositor.lit[1]}};
        for (Global& global : globals) {
            wl_global_create(display, global.kind, 1, &global,
                             [](wl_client* client, void* bound, std::uint32_t, std::uint32_t id) {
                                 make(client, static_cast<Global*>(bound)->kind, id,
                                      static_cast<Global*>(bound));
                             });
        }
        while (compositor.running_) {
            wl_event_loop_dispatch(wl_display_get_event_loop(display), 10);
            if (const bool idle = compositor.idle; compositor.toldIdle.exchange(idle) != idle) {
                for (wl_resource* timer : timers) {
                    wl_resource_post_event(timer, idle ? 0 : 1);
                }
            }
            wl_display_flush_clients(display);
        }
        wl_display_destroy_clients(display);
        wl_display_destroy(display);
    }

    Compositor& compositor;
    std::set<wl_resource*> timers;
};

Compositor::Compositor(Home& home, Power power) {
    home.environment.insert("WAYLAND_DISPLAY", "stand-in");
    const WithinSession session(home);
    wl_display* display = wl_display_create();
    wl_display_add_socket(display, "stand-in");
    thread_ = std::thread([this, display, power] {
        CompositorRequests{*this}.serve(display, power == Power::kwin
                                                     ? org_kde_kwin_dpms_manager_interface
                                                     : zwlr_output_power_manager_v1_interface);
    });
}

Compositor::~Compositor() {
    running_ = false;
    thread_.join();
}

} // namespace testing
