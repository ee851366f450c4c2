#include "live/live_show.hpp"

#include "api/effect_stores.hpp"
#include "api/problems.hpp"
#include "api/reference_commands.hpp"
#include "api/show_commands.hpp"
#include "base/text.hpp"
#include "desktop/session_lock.hpp"
#include "live/config_watcher.hpp"
#include "live/live_context.hpp"
#include "live/live_outputs.hpp"
#include "live/quit_signals.hpp"
#include "live/saver_plan.hpp"
#include "live/workspace.hpp"
#include "store/config.hpp"
#include "transports/web/remote.hpp"

#include <QCoreApplication>
#include <QDeadlineTimer>
#include <QEventLoop>
#include <algorithm>

namespace glow {
namespace {

constexpr std::chrono::seconds slowScan{1};
constexpr std::chrono::seconds slowOpening{1};
constexpr std::chrono::seconds longestUnseenOpening{10};
constexpr std::chrono::seconds longestCommandWait{3};
constexpr std::chrono::seconds listenRetry{3};

} // namespace

std::vector<Option> liveOptions() {
    return withFolderOptions(
        {{"debug", "", "No sandbox and no watchdog, so that gdb can attach to the effect"}});
}

struct LiveShow::Parts {
    Parts(const Arguments& arguments, const OutputFormat& format, Workspace::Config use)
        : config(use), configWatcher(Workspace::configFile(arguments)), workspace(arguments, config),
          liveOutputs(workspace, config,
                      {.catalog = workspace.catalog,
                       .presets = workspace.presets,
                       .scenes = workspace.scenes,
                       .media = workspace.media,
                       .references = references,
                       .table = table,
                       .framePath = framePath,
                       .storeOf = [this](const std::string& effect) { return stores.of(effect); }},
                      problems, format) {
        addReferenceCommands(table, references);
        outputs.signals.setSource(&signals);
        addKeepCommand(Workspace::Config::saver, "saver", "screensaver");
        addKeepCommand(Workspace::Config::wallpaper, "wallpaper", "wallpaper");
        reportConfig(workspace.settings.config, "going on with " + workspace.settings.config.substitute());
        workspace.presets.list(); // so that the state can name the one in use
        workspace.catalog.keepLastGoodFilesIn(workspace.folders.data / "last-good");
    }

    /// `consequence` is what follows from an error.
    void reportConfig(const ConfigStatus& status, const std::string& consequence) {
        problems.set("config", "The config has an error",
                     status.problems.empty()
                         ? ""
                         : joined(status.problems, "\n") + "\n" + consequence + " until that is put right");
        if (status.problems.empty()) {
            LastGoodConfig(Workspace::configFile(workspace.arguments), workspace.folders.sharedState)
                .keep(status.text);
        }
    }

    void addKeepCommand(Workspace::Config use, const std::string& section, const std::string& what) {
        table.add({section + ".use",
                   Role::owner,
                   "Keeps the look or the playlist that is on as the " + what + "'s.",
                   {outputArgument()},
                   {"SaverChoice"},
                   [this, use, section](const Call& call) {
                       const ServedOutput& served = outputs.of(call);
                       onceSettled(served.app, atOnce([this, &served, use, section](const Call&) {
                                       return keepFor(served, use, section);
                                   }))(call);
                   }});
    }

    Json keepFor(const ServedOutput& served, Workspace::Config use, const std::string& section) const {
        const EffectPtr showing = showingIn(served.app.mainSlot());
        Arguments plain;
        plain.options = workspace.arguments.options;
        const Settings settings = Workspace::readSettings(plain, use);
        RememberedShow::saveCurrent(stateFile(workspace.folders, settings.mode, "last"), served.playback);
        const Path folder = showing->plugin->path.parent_path();
        const bool byFlag = std::ranges::any_of(workspace.arguments.settings, [&](const Assignment& flag) {
            return (flag.key == "plugin-dir" && resolvePath(flag.value) / "" == folder / "") ||
                   (flag.key == "effect" && resolvePath(flag.value) == showing->plugin->path);
        });
        if (byFlag) {
            return {{"warning", "The " + section +
                                    " will not find this effect until you add it with `idleglow install`."}};
        }
        if (!settings.content.empty()) {
            return {{"warning", "The config's [" +
                                    (settings.outputs.empty() ? section + "] section"
                                                              : section + "] section or its first output") +
                                    " chooses a look, and comes first. Take that out for this one to show."}};
        }
        if (use == Workspace::Config::wallpaper && workspace.settings.mode != Mode::wallpaper &&
            sessionLockHolders(SessionLock::wallpaper).empty()) {
            return {{"warning",
                     "It is kept, but no wallpaper is running. Start it with `idleglow wallpaper enable`."}};
        }
        if (use == Workspace::Config::saver && workspace.settings.mode != Mode::saver &&
            saverChanges().changed().empty()) {
            return {{"warning",
                     "It is kept. If idleglow is not your screensaver yet, run `idleglow saver enable`."}};
        }
        return Json::object();
    }

    /// Another plugin that hangs while it is scanned must not keep the wanted effect waiting.
    void scan() {
        const ContentRef look = first.opening();
        const std::string wanted = look.effect;
        const bool wantsAny = !(look.playlist + look.preset + look.scene).empty() || look.layers;
        const auto ended = std::make_shared<bool>(false);
        await([&](const Done& done) {
            const auto finish = [ended, done] {
                if (!std::exchange(*ended, true)) {
                    done({});
                }
            };
            workspace.catalog.scan(workspace.places(), finish);
            QTimer::singleShot(slowScan, &timers, [this, wanted, wantsAny, finish] {
                if (!wantsAny && workspace.catalog.find(wanted.empty() ? defaultEffect : wanted)) {
                    finish();
                }
            });
        });
    }

    void open() {
        first.open([this](const Outcome& outcome) {
            if (outcome) {
                fail(*outcome);
                return;
            }
            live.opened = true;
            catchQuitSignals();
            opening.quit();
        });
    }

    /// Until then there is nothing to save, and a signal ends the program at once.
    void catchQuitSignals() {
        if (!quitSignals) {
            quitSignals.emplace();
        }
    }

    void fail(const Failure& failure) {
        if (started) {
            logLine(failure.what());
            QCoreApplication::exit(failure.exitStatus());
        } else {
            openingFailure = failure;
            opening.quit();
        }
    }

    /// Returns early if the first effect is slow, so that its progress can be shown.
    void awaitOpening() {
        const QDeadlineTimer deadline(longestUnseenOpening);
        QTimer slow;
        slow.callOnTimeout([&] {
            remote.open();
            if (first.served.output.overlay().progress || deadline.hasExpired()) {
                opening.quit();
            }
        });
        slow.start(slowOpening);
        open();
        if (!live.opened && !openingFailure) {
            opening.exec();
        }
        if (openingFailure) {
            throw Failure(*openingFailure);
        }
        started = true;
    }

    /// A saver or a kiosk goes on without its remote, and keeps trying: at boot the address may not be there
    /// yet.
    void listen() {
        try {
            remote.configure(workspace.settings.remote,
                             workspace.settings.config.source == ConfigStatus::Source::defaults);
            listenAgain.stop();
        } catch (const std::runtime_error& failure) {
            if (workspace.settings.mode == Mode::run) {
                throw;
            }
            if (!listenAgain.isActive()) {
                logLine(std::string(failure.what()) +
                        "\nidleglow: the show goes on, and will listen when it can");
                listenAgain.start(listenRetry);
            }
        }
    }

    void reconfigure() {
        const Settings now = Workspace::readSettings(
            workspace.arguments, config == Workspace::Config::whole ? Workspace::Config::examined : config);
        reportConfig(now.config, "the show goes on as it was");
        if (!now.config.problems.empty()) {
            return;
        }
        const Settings before = std::exchange(workspace.settings, now);
        liveOutputs.configure();
        table.events.notify("playlists.changed");
        table.events.notify("schedule.changed");
        workspace.catalog.setMemoryMb(workspace.settings.memoryMb);
        workspace.catalog.scan(workspace.places(), [this] { liveOutputs.applyEditedContent(); });
        reportingFailure([&] { listen(); });
        live.reconfigured.notify(before);
    }

    static void reportingFailure(const std::function<void()>& change) {
        try {
            change();
        } catch (const std::runtime_error& failure) {
            logLine(std::string(failure.what()) + "\nidleglow: the show goes on as it was");
        }
    }

    Workspace::Config config;
    ConfigWatcher configWatcher;
    Workspace workspace;
    ConfigWatcher wallpaperWatcher{stateFile(workspace.folders, Mode::wallpaper, "last")};
    std::shared_ptr<FramePath> framePath = std::make_shared<FramePath>();
    References references{workspace.folders.sharedState};
    CommandTable table;
    Problems problems{table};
    SignalBus signals{steadySeconds};
    EffectStores stores{table, workspace.folders.data / "stores"};
    LiveOutputs liveOutputs;
    Outputs& outputs = liveOutputs.outputs();
    OutputShow& first = liveOutputs.first();
    MediaCommands media{table, first.served.app, references, first.served.pictures};
    Remote remote{table, outputs, media, problems, workspace.folders, workspace.settings.mode};
    std::optional<QuitSignals> quitSignals;
    QObject timers; ///< ends the pending ones when the show goes
    QTimer listenAgain;
    QEventLoop opening;
    Outcome openingFailure;
    bool started = false;
    LiveContext live{workspace, outputs, first.served.app, table, first.served.notifier, signals};
    std::vector<Subscription> attachments;
};

LiveShow::LiveShow(const Arguments& arguments, const OutputFormat& output, Workspace::Config config)
    : parts_(std::make_unique<Parts>(arguments, output, config)) {}

LiveShow::~LiveShow() = default;

void LiveShow::setFramePath(FramePath path) {
    *parts_->framePath = std::move(path);
    for (ServedOutput* served : parts_->outputs.all()) {
        served->output.scene.framePathChanged();
    }
}

const RunnerOptions& LiveShow::runners() const { return parts_->workspace.catalog.runners(); }

Viewport& LiveShow::viewport() { return parts_->first.served.output; }

LiveOutputs& LiveShow::outputs() { return parts_->liveOutputs; }

CommandSink& LiveShow::commands() { return parts_->first.served.notifier; }

Subscription LiveShow::attach(FrameSink& sink) { return parts_->first.served.output.attach(sink); }

void LiveShow::setFullScreen(QWindow* window) {
    if (std::exchange(parts_->live.fullScreen, window) != window) {
        parts_->first.served.playback.display.setFullScreen(window != nullptr);
        parts_->live.fullScreenChanged.notify();
    }
}

Subscription LiveShow::whenReconfigured(std::function<void(const Settings&)> listener) {
    return parts_->live.reconfigured.add(std::move(listener));
}

void LiveShow::start() {
    Parts& parts = *parts_;
    const auto takeCommands = [&parts] { parts.remote.open(); };
    Catalog& catalog = parts.workspace.catalog;
    catalog.clearAllFailures();
    parts.first.remember();
    parts.attachments = {liveSound(parts.live), liveControllers(parts.live), liveBudget(parts.live),
                         livePower(parts.live), liveRecording(parts.live),   liveFleet(parts.live)};
    parts.listenAgain.callOnTimeout([&parts] { parts.listen(); });
    parts.listen();
    // Clients wait a moment for the scan and the probe, so that the first list is whole and says what is
    // unavailable.
    QTimer::singleShot(longestCommandWait, &parts.timers, takeCommands);
    parts.scan();
    parts.first.recall();
    catalog.watch();
    parts.awaitOpening();
    parts.liveOutputs.begin();
    parts.live.begun.notify();
    parts.catchQuitSignals();
    catalog.probe(takeCommands);
    if (settings().mode == Mode::wallpaper) {
        parts.wallpaperWatcher.start([&parts] { parts.liveOutputs.reopen(); });
    }
    parts.configWatcher.start([&parts] { Parts::reportingFailure([&] { parts.reconfigure(); }); });
}

int LiveShow::run() { return QCoreApplication::exec(); }

const Settings& LiveShow::settings() const { return parts_->workspace.settings; }

std::string LiveShow::link() const { return parts_->remote.localLink(); }

} // namespace glow
