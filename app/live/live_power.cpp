#include "base/json.hpp"
#include "desktop/battery.hpp"
#include "desktop/inhibitors.hpp"
#include "desktop/jitter_reports.hpp"
#include "desktop/monitors.hpp"
#include "desktop/power_commands.hpp"
#include "desktop/service_notifier.hpp"
#include "desktop/wayland_inhibitor.hpp"
#include "display/window/qt_private.hpp"
#include "live/live_context.hpp"

#include <QGuiApplication>

namespace glow {
namespace {

constexpr std::chrono::seconds monitorPoll{1};
constexpr std::chrono::seconds batteryPoll{5};
constexpr std::chrono::seconds startReport{1};

/// Powers the display and keeps the machine awake for the show, and rests the show while the screen sleeps.
class DisplayPower {
public:
    explicit DisplayPower(LiveContext& live)
        : live_(live), settings_(live.workspace.settings),
          leftOff_(live.workspace.folders.state / "display-off.json") {
        const QString platform = QGuiApplication::platformName();
        if (platform == u"xcb" || platform.startsWith(u"wayland")) {
            monitors_ = openMonitors();
        }
        poll_.callOnTimeout([this] { poll(); });
        if (monitors_) {
            poll_.start(monitorPoll);
        }
        // A kiosk's television may have come back from a power cut in standby.
        commandedOff_ = settings_.mode == Mode::kiosk || (keepsState() && isOnDisk(leftOff_));
        if (allOff()) {
            commandedOff_ = false;
        }
        subscriptions_ = {live.outputs.added.add([this](ServedOutput& served) { watch(served); }),
                          live.fullScreenChanged.add([this] { follow(); }),
                          live.reconfigured.add([this](const Settings&) { follow(); })};
        for (ServedOutput* served : live.outputs.all()) {
            watch(*served);
        }
        follow();
    }

    ~DisplayPower() { // NOLINT(bugprone-exception-escape): only powering off writes JSON
        command(false);
        if (monitorsOff_ && monitors_) {
            monitors_->setPowered(true);
        }
    }

private:
    bool keepsState() const { return !isSaverOrWallpaper(settings_.mode); }

    /// X powers its screens down all together. Until then, an output that is off is black.
    bool allOff() const {
        return std::ranges::none_of(live_.outputs.all(), [](const ServedOutput* each) {
            return each->inUse && each->output.powered();
        });
    }

    void watch(ServedOutput& served) {
        served.output.setAsleep(asleep_);
        subscriptions_.push_back(served.output.changed.add([this] { follow(); }));
    }

    void follow() {
        QWindow* window = isSaverOrWallpaper(settings_.mode) ? nullptr : live_.fullScreen;
        // A monitor that is powered down may seem unplugged, and a kiosk must still wake it.
        const bool inCharge = window != nullptr || (settings_.mode == Mode::kiosk && machineAwake_);
        const bool tookCharge = inCharge && !machineAwake_;
        machineAwake_ = !inCharge ? nullptr : tookCharge ? keepMachineAwake() : machineAwake_;

        const bool off = allOff();
        // Nobody would be there to unlock a kiosk in the morning.
        keepAwake(inCharge && (!off || settings_.mode == Mode::kiosk), window);
        const bool woken = command(off) && !off;
        const bool monitorsOff = inCharge && off && settings_.power.offCommand.empty();
        if (std::exchange(monitorsOff_, monitorsOff) != monitorsOff ||
            (!off && (tookCharge || (woken && inCharge)))) {
            switchMonitors();
        }
    }

    void keepAwake(bool wanted, QWindow* window) {
        screenAwake_ = !wanted ? nullptr : screenAwake_ ? screenAwake_ : keepScreenAwake();
        if (QWindow* kept = wanted ? window : nullptr; std::exchange(keptWindow_, kept) != kept) {
            windowAwake_ =
                kept != nullptr ? inhibitOnWayland(waylandDisplay(), *kept, waylandSurfaceOf) : nullptr;
        }
    }

    void switchMonitors() {
        if (monitors_) {
            if (monitorsOff_ || switched_ || monitors_->awake() != Monitors::Awake::all) {
                monitors_->setPowered(!monitorsOff_);
            }
            switched_ = monitorsOff_;
            poll();
        } else if (monitorsOff_ && !std::exchange(switched_, true)) {
            logLine("this compositor cannot power the display down, so it is only black; "
                    "set power_off_command and power_on_command in the config");
        }
    }

    /// Returns whether that is a change.
    bool command(bool off) {
        if (std::exchange(commandedOff_, off) == off) {
            return false;
        }
        const PowerSettings& power = settings_.power;
        if (off && !power.offCommand.empty()) {
            noteLeftOff();
            commands_.run("power_off_command", power.offCommand);
        } else if (!off && !power.onCommand.empty()) {
            commands_.run("power_on_command", power.onCommand, [this] {
                std::error_code ignored;
                if (keepsState() && !commandedOff_) {
                    std::filesystem::remove(leftOff_, ignored);
                }
            });
        }
        return true;
    }

    /// For the next run, if this one is killed.
    void noteLeftOff() const {
        try {
            if (keepsState()) {
                writeStored(leftOff_, 1, Json::object());
            }
        } catch (const Failure& failure) {
            logLine(failure.what());
        }
    }

    void poll() {
        const bool asleep = monitors_->awake() == Monitors::Awake::none;
        if (std::exchange(asleep_, asleep) != asleep) {
            for (ServedOutput* served : live_.outputs.all()) {
                served->output.setAsleep(asleep);
            }
            if (!asleep && commandedOff_ && machineAwake_ && !settings_.power.offCommand.empty()) {
                commands_.run("power_off_command", settings_.power.offCommand);
            }
        }
        if (monitorsOff_ && !asleep) {
            monitors_->setPowered(false); // a touch has woken it
        }
    }

    LiveContext& live_;
    const Settings& settings_;
    Path leftOff_;
    std::unique_ptr<Monitors> monitors_;
    QWindow* keptWindow_ = nullptr;
    Subscription windowAwake_;
    Subscription screenAwake_;
    Subscription machineAwake_;
    bool commandedOff_ = false; ///< as the owner's commands have been told
    bool monitorsOff_ = false;  ///< as they are to be kept
    bool switched_ = false;
    bool asleep_ = false;
    PowerCommands commands_;
    QTimer poll_;
    std::vector<Subscription> subscriptions_;
};

struct LivePower {
    explicit LivePower(LiveContext& live) {
        const auto applyBatteryCap = [&live] {
            const std::optional<double> cap = live.workspace.settings.power.batteryFps;
            const bool applies = cap && onBattery();
            for (ServedOutput* served : live.outputs.all()) {
                served->output.setBatteryFps(applies ? cap : std::nullopt);
            }
        };
        applyBatteryCap();
        battery.callOnTimeout(applyBatteryCap);
        battery.start(batteryPoll);
        service.send("STATUS=Starting");
        starting.callOnTimeout([this, &live] { reportStart(live); });
        starting.start(startReport);
        subscriptions = {live.reconfigured.add([applyBatteryCap](const Settings&) { applyBatteryCap(); }),
                         live.begun.add([this, &live] { // the schedule has been applied by then
                             display.emplace(live);
                             reportStart(live);
                         })};
    }

    /// A restart would not help a playlist whose first items miss their deadlines, so it is given more time.
    void reportStart(const LiveContext& live) {
        if (!live.opened || !display) {
            service.send("EXTEND_TIMEOUT_USEC=30000000");
            return;
        }
        starting.stop();
        service.send("READY=1\nSTATUS=Showing");
        service.keepPinging([&output = live.app.output] { return output.lastHealthy(); });
    }

    std::optional<DisplayPower> display;
    ServiceNotifier service; ///< after the display, so that it says STOPPING before that takes its time
    QTimer starting;
    QTimer battery;
    Subscription jitters = reportJitter();
    std::vector<Subscription> subscriptions;
};

} // namespace

Subscription livePower(LiveContext& live) { return std::make_shared<LivePower>(live); }

} // namespace glow
