#include "cli/live_show.hpp"

#include "cli/backstage.hpp"
#include "cli/quit_signals.hpp"
#include "cli/workshop.hpp"
#include "control/announcer.hpp"
#include "control/last_show.hpp"
#include "control/picture_commands.hpp"
#include "control/remote.hpp"
#include "control/show_commands.hpp"

#include <QCoreApplication>
#include <QRandomGenerator>

namespace glow {
namespace {

constexpr std::chrono::milliseconds configLook{500};
constexpr std::chrono::seconds slowScan{1};
constexpr std::chrono::seconds slowProbe{3};

Output asLive(Output output) {
    output.live = true;
    return output;
}

} // namespace

std::vector<Option> liveOptions() {
    return withFolderOptions(
        {{"debug", "", "No sandbox and no watchdog, so that gdb can attach to the effect"}});
}

struct LiveShow::Parts {
    Parts(Arguments given, const Output& output, Workshop::Config use)
        : arguments(std::move(given)), config(use), configStamp(fileStamp(Workshop::configFile(arguments))),
          workshop(arguments, config),
          show(workshop.catalog, asLive(output), QRandomGenerator::system()->generate64()) {
        addShowCommands(table, theatre);
        addInputCommands(table, show);
        addLibraryCommands(table, theatre);
        table.add(
            {"display.set",
             Role::owner,
             "Switches the show on or off, dims it, or limits flashes.",
             {Argument::boolean("power", "").optional(), Argument::number("brightness", "", 0, 1).optional(),
              Argument::boolean("flash_limit", "").optional()},
             "The state.",
             atOnce([this](const Call& call) {
                 show.screens.setBrightness(call.number("brightness", show.screens.brightness()));
                 show.screens.setFlashLimit(call.flag("flash_limit", show.screens.flashLimit()));
                 show.setPowered(call.flag("power", show.powered()));
                 table.events.notify("state.changed");
                 return theatre.state();
             })});
        applyPacing();
    }

    void applyPacing() {
        const Settings& settings = workshop.settings;
        show.setFpsCap(settings.fps);
        show.setDefaultFade(settings.fade);
        show.screens.setBrightness(settings.brightness.value_or(1));
        show.screens.setFlashLimit(settings.flashLimit.value_or(backstage.fullScreen != nullptr));
        if (settings.seed) {
            show.setSeed(*settings.seed);
        }
    }

    /// Another plugin that hangs while it is scanned must not keep the wanted effect waiting.
    void scan() {
        const std::string& named = workshop.settings.look.effect.text;
        const std::string wanted = named.empty() ? lastShow->effectId() : named;
        const auto ended = std::make_shared<bool>(false);
        await([&](const Done& done) {
            const auto finish = [ended, done] { std::exchange(*ended, true) ? void() : done({}); };
            workshop.catalog.scan(workshop.places(), finish);
            QTimer::singleShot(slowScan, &configWatch, [this, wanted, finish] {
                workshop.catalog.find(wanted.empty() ? defaultEffect : wanted) ? finish() : void();
            });
        });
    }

    EffectPtr usualEffect() const {
        const EffectPtr remembered = lastShow->effect();
        const EffectPtr usual = remembered ? remembered : workshop.catalog.find(defaultEffect);
        return usual ? usual : show.neighbour(1);
    }

    void begin() {
        const Show::Selection selection = theatre.selectionFor(workshop.settings.look, usualEffect());
        if (workshop.catalog.isSetAside(*selection.effect)) {
            workshop.catalog.forgive(*selection.effect); // to name it is to retry it
        }
        try {
            await([&](const Done& done) { show.select(selection, done); });
        } catch (const Failure& failure) {
            if (failure.kind != Failure::Kind::effect) {
                throw;
            }
            logLine(failure.what());
            show.standIn(selection.effect);
            await([&](const Done& done) { show.whenSettled([done] { done({}); }); });
        }
    }

    /// Returns the settings from before.
    Settings reconfigure() {
        Settings before = std::exchange(workshop.settings, Workshop::readSettings(arguments, config));
        applyPacing();
        workshop.catalog.setMemoryMb(workshop.settings.memoryMb);
        workshop.catalog.scan(workshop.places(), [this, earlier = before.look] {
            show.whenSettled([this, earlier] { reportingFailure([&] { changeLook(earlier); }); });
        });
        reportingFailure([&] { remote.configure(workshop.settings.remote); });
        return before;
    }

    void changeLook(const Look& earlier) {
        const Look& look = workshop.settings.look;
        if (look == earlier) {
            return;
        }
        Show::Selection selection = theatre.selectionFor(look, show.effect());
        for (const Rooted& setting : earlier.set) { // a value that is no longer set goes back to its default
            if (const Param* param =
                    selection.effect->descriptor.findParam(setting.text.substr(0, setting.text.find('=')))) {
                selection.values.emplace(param->id, param->initial);
            }
        }
        const Done report = [](const Outcome& outcome) { outcome ? logLine(outcome->what()) : void(); };
        selection.effect == show.effect() ? show.set(selection.values, report)
                                          : show.select(selection, report);
    }

    static void reportingFailure(const std::function<void()>& change) {
        try {
            change();
        } catch (const std::runtime_error& failure) {
            logLine(std::string(failure.what()) + "\nidleglow: the show goes on as it was");
        }
    }

    Arguments arguments;
    Workshop::Config config;
    std::string configStamp;
    Workshop workshop;
    Show show;
    Theatre theatre{workshop.catalog, show, workshop.presets, workshop.media};
    CommandTable table;
    Announcer announcer{table, theatre};
    PictureCommands pictures{table, theatre};
    Remote remote{table, announcer, theatre, pictures.previews, workshop.folders};
    std::optional<LastShow> lastShow;
    std::optional<QuitSignals> quitSignals;
    QTimer configWatch;
    Backstage backstage{workshop, theatre, table, announcer};
    std::vector<Subscription> attachments;
};

LiveShow::LiveShow(const Arguments& arguments, const Output& output, bool saver)
    : parts_(std::make_unique<Parts>(arguments, output,
                                     saver ? Workshop::Config::saver : Workshop::Config::whole)) {}

LiveShow::~LiveShow() = default;

Viewport& LiveShow::viewport() { return parts_->show; }

CommandSink& LiveShow::commands() { return parts_->announcer; }

Subscription LiveShow::attach(FrameSink& sink) { return parts_->show.screens.attach(sink); }

void LiveShow::setFullScreen(QWindow* window) {
    if (std::exchange(parts_->backstage.fullScreen, window) != window) {
        parts_->applyPacing();
        parts_->backstage.fullScreenChanged.notify();
    }
}

Subscription LiveShow::whenReconfigured(std::function<void(const Settings&)> listener) {
    return parts_->backstage.reconfigured.add(std::move(listener));
}

void LiveShow::start() {
    Parts& parts = *parts_;
    parts.lastShow.emplace(parts.workshop.folders.state / "last-run.json", parts.theatre);
    parts.scan();
    parts.lastShow->recall();
    parts.attachments = {liveSound(parts.backstage), livePower(parts.backstage), liveFleet(parts.backstage)};
    parts.remote.configure(settings().remote);
    parts.begin();
    parts.backstage.begun.notify();
    parts.quitSignals.emplace();
    parts.workshop.catalog.watch();
    // Clients wait a moment for the probe, so that the first list says what is unavailable.
    parts.workshop.catalog.probe([&parts] { parts.remote.open(); });
    QTimer::singleShot(slowProbe, &parts.configWatch, [&parts] { parts.remote.open(); });
    parts.configWatch.callOnTimeout([&parts] {
        const std::string stamp = fileStamp(Workshop::configFile(parts.arguments));
        if (std::exchange(parts.configStamp, stamp) != stamp) {
            Parts::reportingFailure([&] { parts.backstage.reconfigured.notify(parts.reconfigure()); });
        }
    });
    parts.configWatch.start(configLook);
}

int LiveShow::run() { return QCoreApplication::exec(); }

const Settings& LiveShow::settings() const { return parts_->workshop.settings; }

std::string LiveShow::link() const { return parts_->remote.localLink(); }

} // namespace glow
