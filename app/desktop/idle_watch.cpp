#include "desktop/idle_watch.hpp"

#include "base/failure.hpp"
#include "base/text.hpp"
#include "desktop/message_bus.hpp"
#include "desktop/x_session.hpp"
#include "wayland/link.hpp"

#include <QDBusServiceWatcher>
#include <QSocketNotifier>
#include <QTimer>

#include <ext-idle-notify-v1.h>
#include <kde-idle.h>

namespace glow {
namespace {

using namespace std::chrono_literals;

/// X sends no events for this. While the user is there, it is asked only when the time could be up.
class XIdleWatch : public IdleWatch {
public:
    explicit XIdleWatch(std::chrono::milliseconds time) : time_(time) {
        if (!x_.idleTime()) {
            throw Failure::system(
                x_.connected() ? "this X server cannot tell idleness; enable its MIT-SCREEN-SAVER extension"
                               : "cannot open the display " + inQuotes(qgetenv("DISPLAY").toStdString()) +
                                     "; run this from within your desktop session");
        }
        hangUp_.emplace(x_.descriptor(), QSocketNotifier::Read);
        QObject::connect(&*hangUp_, &QSocketNotifier::activated, [this] { look(); });
        next_.setSingleShot(true);
        next_.setTimerType(Qt::PreciseTimer);
        next_.callOnTimeout([this] { look(); });
        next_.start(0);
    }

    std::string source() const override { return "the X server"; }
    bool ignoresJitter() const override { return true; }

private:
    using Clock = std::chrono::steady_clock;
    static constexpr int jitterPixels = 10;

    void look() {
        const auto asked = Clock::now();
        const auto idle = x_.idleTime();
        if (!idle) {
            hangUp_->setEnabled(false);
            sessionEnded.notify();
            return;
        }
        // The last input was between these two times, allowing for the server's delay.
        const bool hadInput = asked - *idle > std::exchange(latestInput_, Clock::now() - *idle) + 20ms;
        if (!away_ && *idle >= time_) {
            rest_ = seen_ = x_.pointer();
            away.notify(away_ = true);
        } else if (away_ && hadInput && !jittered()) {
            away.notify(away_ = false);
        }
        next_.start(away_ ? 250ms : std::max(time_ - *idle, 10ms));
    }

    /// Whether the input was only a slight movement of the pointer.
    bool jittered() {
        const QPoint now = x_.pointer();
        return std::exchange(seen_, now) != now && (now - rest_).manhattanLength() < jitterPixels;
    }

    XSession x_;
    std::chrono::milliseconds time_;
    Clock::time_point latestInput_;
    QPoint rest_;
    QPoint seen_;
    bool away_ = false;
    std::optional<QSocketNotifier> hangUp_;
    QTimer next_;
};

class WaylandIdleWatch : public IdleWatch {
public:
    explicit WaylandIdleWatch(std::chrono::milliseconds time) {
        if (!link_.exchange()) {
            throw Failure::system("cannot open the display " +
                                  inQuotes(qgetenv("WAYLAND_DISPLAY").toStdString()) +
                                  "; run this from within your desktop session");
        }
        if (!seat_ || (!standard_ && !kde_)) {
            throw Failure::system("this compositor tells idleness by neither ext-idle-notify-v1 nor "
                                  "org_kde_kwin_idle; have its own idle tool run `idleglow saver`");
        }
        static constexpr auto left = [](void* self, auto*) {
            static_cast<WaylandIdleWatch*>(self)->away.notify(true);
        };
        static constexpr auto back = [](void* self, auto*) {
            static_cast<WaylandIdleWatch*>(self)->away.notify(false);
        };
        if (standard_) {
            static constexpr ext_idle_notification_v1_listener listener{left, back};
            auto* timer =
                ext_idle_notifier_v1_get_idle_notification(standard_.get(), time.count(), seat_.get());
            ext_idle_notification_v1_add_listener(timer, &listener, this);
            timer_.reset(timer);
        } else {
            static constexpr org_kde_kwin_idle_timeout_listener listener{left, back};
            auto* timer = org_kde_kwin_idle_get_idle_timeout(kde_.get(), seat_.get(), time.count());
            org_kde_kwin_idle_timeout_add_listener(timer, &listener, this);
            timer_.reset(timer);
        }
        events_.emplace(link_.descriptor(), QSocketNotifier::Read);
        QObject::connect(&*events_, &QSocketNotifier::activated, [this] { exchange(); });
        QTimer::singleShot(0, &*events_, [this] { exchange(); });
    }

    std::string source() const override {
        return standard_ ? "the compositor's ext-idle-notify-v1" : "the compositor's org_kde_kwin_idle";
    }

private:
    void exchange() {
        if (!link_.exchange()) {
            events_->setEnabled(false);
            sessionEnded.notify();
        }
    }

    WaylandLink link_;
    WaylandObject<wl_seat> seat_ = link_.bind<wl_seat>(wl_seat_interface);
    WaylandObject<ext_idle_notifier_v1> standard_ =
        link_.bind<ext_idle_notifier_v1>(ext_idle_notifier_v1_interface);
    WaylandObject<org_kde_kwin_idle> kde_ = link_.bind<org_kde_kwin_idle>(org_kde_kwin_idle_interface);
    WaylandObject<void> timer_{nullptr, WaylandLink::forget<void>};
    std::optional<QSocketNotifier> events_;
};

/// Mutter sends a client only its own watches. With one at a time we need not know which has fired, and so
/// need no slot or moc.
class GnomeIdleWatch : public IdleWatch {
public:
    static constexpr BusObject monitor{Bus::session, "org.gnome.Mutter.IdleMonitor",
                                       "/org/gnome/Mutter/IdleMonitor/Core", "org.gnome.Mutter.IdleMonitor"};

    explicit GnomeIdleWatch(std::chrono::milliseconds time)
        : time_(time), shell_(monitor.service, connectionTo(Bus::session)) {
        fired_.setSingleShot(true);
        fired_.callOnTimeout([this] {
            if (!away_) { // one for activity fires once, and is gone
                removeWatch();
            }
            watchFor(!away_);
        });
        connectionTo(Bus::session)
            .connect(monitor.service, monitor.path, monitor.interface, "WatchFired", &fired_, SLOT(start()));
        // On X11 the shell can be restarted. The bus may outlive the session.
        gone_.setSingleShot(true);
        gone_.callOnTimeout([this] { sessionEnded.notify(); });
        QObject::connect(&shell_, &QDBusServiceWatcher::serviceUnregistered, [this] { gone_.start(5s); });
        QObject::connect(&shell_, &QDBusServiceWatcher::serviceRegistered, [this] {
            gone_.stop();
            watchFor(false);
        });
        watchFor(false);
    }

    ~GnomeIdleWatch() override { removeWatch(); }

    std::string source() const override { return "GNOME's idle monitor"; }

private:
    void watchFor(bool nowAway) {
        watch_ = nowAway ? monitor.ask("AddUserActiveWatch")
                         : monitor.ask("AddIdleWatch", {static_cast<qulonglong>(time_.count())});
        if (std::exchange(away_, nowAway) != nowAway) {
            away.notify(nowAway);
        }
    }

    void removeWatch() {
        if (watch_) {
            monitor.ask("RemoveWatch", {*watch_});
        }
    }

    std::chrono::milliseconds time_;
    std::optional<QVariant> watch_;
    bool away_ = false;
    QDBusServiceWatcher shell_;
    QTimer fired_;
    QTimer gone_;
};

} // namespace

std::unique_ptr<IdleWatch> watchIdleness(std::chrono::milliseconds time) {
    if (GnomeIdleWatch::monitor.ask("GetIdletime")) {
        return std::make_unique<GnomeIdleWatch>(time);
    }
    if (!qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY")) {
        return std::make_unique<WaylandIdleWatch>(time);
    }
    if (isX11Session()) {
        return std::make_unique<XIdleWatch>(time);
    }
    throw Failure::system(
        "neither DISPLAY nor WAYLAND_DISPLAY is set; run this from within your desktop session");
}

} // namespace glow
