#include "live/live_windows.hpp"

#include "base/json.hpp"
#include "base/text.hpp"
#include "desktop/setup/blanking.hpp"
#include "desktop/setup/plasma_desktop.hpp"
#include "desktop/x_session.hpp"
#include "live/show_address.hpp"
#include "live/workspace.hpp"

#include <QScreen>
#include <QSurfaceFormat>

#include <span>

namespace glow {
namespace {

constexpr std::chrono::seconds identifyingTime{4};

WindowMode windowModeOf(Mode mode) {
    return std::array{WindowMode::desk, WindowMode::saver, WindowMode::kiosk, WindowMode::wallpaper}.at(
        static_cast<std::size_t>(mode));
}

std::string unknownScreen(const std::string& name) {
    std::vector<std::string> names;
    for (const QScreen* screen : realScreens()) {
        names.push_back(screen->name().toStdString());
    }
    return unknownName("screen", name, names);
}

} // namespace

WindowApplication::WindowApplication(const DisplayProbe& probe) {
    if (probe.eglOnX) {
        qputenv(xGlVariable, xGlByEgl);
    }
    QSurfaceFormat format;
    // On Wayland the compositor paces the frames.
    format.setSwapInterval(qEnvironmentVariableIsSet("WAYLAND_DISPLAY") ? 0 : 1);
    format.setOption(QSurfaceFormat::ResetNotification);
    QSurfaceFormat::setDefaultFormat(format);
    application_.emplace();
    QGuiApplication::setDesktopFileName(QStringLiteral("idleglow"));
    QGuiApplication::setQuitOnLastWindowClosed(false); // windows go with their screens
}

DisplayProbe probeDisplayFor(const Settings& settings) {
    return probeDisplay(settings.surface != SurfaceChoice::raster);
}

SurfaceVerdict chooseSurface(SurfaceChoice choice, const DisplayProbe& probe) {
    if (choice != SurfaceChoice::raster && probe.renderer.empty()) {
        return {false, "this display has no OpenGL"};
    }
    if (choice != SurfaceChoice::automatic) {
        return {choice == SurfaceChoice::gl, "the settings ask for it"};
    }
    return {probe.accelerated(),
            probe.accelerated() ? "there is a GPU" : "OpenGL is software here, and would cost far more"};
}

LiveWindows::LiveWindows(LiveShow& show, const DisplayProbe& probe, WindowLinks links)
    : show_(show), outputs_(show.outputs()), links_(std::move(links)), gpu_(show, probe),
      group_(show.viewport(), show.commands(), links_, windowModeOf(show.settings().mode),
             placementOf(outputs_.plan().front())) {
    // From the event loop, since the change may have come from a key in a window that must go.
    placing_.setSingleShot(true);
    placing_.callOnTimeout([this] { placeOthers(); });
    identifying_.setSingleShot(true);
    identifying_.callOnTimeout([this] { identify(false); });
    wires_ = {show.attach(group_),
              gpu_.replaced.add([this] {
                  others_.clear();
                  if (gpu_.inUse()) {
                      group_.renew();
                  }
                  place();
              }),
              group_.filling.add([this](QWindow* window) {
                  show_.setFullScreen(window);
                  fullScreen_ = window != nullptr;
                  outputs_.setFullScreen(fullScreen_);
                  placing_.start(0);
              }),
              group_.arranged.add([this] {
                  placing_.start(0);
                  arranged.notify();
              }),
              outputs_.replanned.add([this] { place(); }),
              outputs_.identifying.add([this] { identify(true); }),
              show.whenReconfigured([this](const Settings& before) {
                  if (show_.settings().surface != before.surface) {
                      gpu_.choose(probeDisplayFor(show_.settings()));
                      place();
                  }
              })};
}

LiveWindows::~LiveWindows() {
    wires_.clear();
    show_.setFullScreen(nullptr);
}

std::vector<ShowWindow*> LiveWindows::windows() const {
    std::vector<ShowWindow*> all = group_.windows();
    for (const auto& [show, other] : others_) {
        std::ranges::copy(other.group->windows(), std::back_inserter(all));
    }
    return all;
}

Placement LiveWindows::placementOf(const LiveOutputs::Planned& planned) const {
    const Settings& settings = planned.show->settings();
    const bool first = planned.show == &outputs_.first();
    const ScreenUse use =
        settings.screens.value_or(isSaverOrWallpaper(settings.mode) ? ScreenUse::mirror : ScreenUse::one);
    Placement placement{.fullScreen = settings.fullscreen || !first,
                        .size = settings.size.value_or(usualWindowSize),
                        .screen = first ? settings.screen : "",
                        .screens = use == ScreenUse::mirror ? Placement::Screens::mirror
                                   : use == ScreenUse::span ? Placement::Screens::span
                                                            : Placement::Screens::one,
                        .rotation = settings.rotation,
                        .gl = gpu_.inUse(),
                        .fills = settings.fills,
                        .bezel = settings.bezel,
                        .own = planned.screens,
                        .unused = outputs_.unusedScreens(),
                        .managed = settings.mode != Mode::wallpaper ||
                                   QGuiApplication::platformName() != u"xcb" ||
                                   XSession().hasDesktopWindows(),
                        .overDesktop = desktopIs("kde") && !plasmaIsClear()};
    for (const LiveOutputs::Planned& other : outputs_.plan()) {
        if (&other != &planned) {
            std::ranges::copy(other.screens, std::back_inserter(placement.foreign));
        }
    }
    return placement;
}

void LiveWindows::place() {
    group_.place(placementOf(outputs_.plan().front()));
    placeOthers();
}

void LiveWindows::placeOthers() {
    const std::span plan = std::span(outputs_.plan()).subspan(1);
    const bool shown = fullScreen_ && !group_.cannotChooseScreens();
    std::erase_if(others_, [&](const auto& entry) {
        return !shown || std::ranges::count(plan, entry.first, &LiveOutputs::Planned::show) == 0;
    });
    for (const LiveOutputs::Planned& planned : plan) {
        if (!shown || planned.show == nullptr) {
            continue;
        }
        if (others_.contains(planned.show)) {
            others_[planned.show].group->place(placementOf(planned));
            continue;
        }
        ServedOutput& served = planned.show->served;
        Other& other = others_[planned.show];
        other.group =
            std::make_unique<WindowGroup>(served.output, served.notifier, links_, group_.windowMode(),
                                          placementOf(planned), &group_.lead());
        other.wires = {served.output.attach(*other.group), other.group->arranged.add([this] {
                           placing_.start(0);
                           arranged.notify();
                       })};
        other.group->show();
    }
    reportScreens();
}

void LiveWindows::reportScreens() {
    std::vector<LiveOutputs::Screen> screens;
    for (const QScreen* screen : realScreens()) {
        const QSize pixels = screen->size() * screen->devicePixelRatio();
        screens.push_back({.name = screen->name().toStdString(),
                           .place = placeInLayout(*screen),
                           .pixels = {pixels.width(), pixels.height()},
                           .output = group_.isOn(*screen) ? outputs_.first().served.name : ""});
        for (const auto& [show, other] : others_) {
            screens.back().output = other.group->isOn(*screen) ? show->served.name : screens.back().output;
        }
    }
    outputs_.setScreens(screens);

    const Settings& settings = show_.settings();
    std::set<std::string> complaints;
    if (!settings.screen.empty() && screenNamed(settings.screen) == nullptr) {
        complaints.insert("--screen: " + unknownScreen(settings.screen) +
                          "\nidleglow: another screen stands in until it comes");
    }
    for (const ConfiguredOutput& output : settings.outputs) {
        for (const std::string& name : output.screens) {
            if (screenNamed(name) == nullptr) {
                complaints.insert("the output " + output.name + ": " + unknownScreen(name) +
                                  "\nidleglow: it shows there once that is plugged in");
            }
        }
    }
    if (group_.cannotChooseScreens() &&
        (outputs_.plan().size() > 1 || !settings.screen.empty() || settings.bezel > 0 ||
         settings.screens.value_or(ScreenUse::span) != ScreenUse::span)) {
        complaints.insert("this compositor stretches one window over all screens, so outputs, screen, "
                          "screens and bezel have no effect; use X or Sway for those");
    }
    for (const std::string& complaint : complaints) {
        if (!complaints_.contains(complaint)) {
            logLine(complaint);
        }
    }
    complaints_ = complaints;
}

void LiveWindows::identify(bool shown) {
    group_.setCoversUnused(shown);
    const auto label = [shown](const WindowGroup& group, const std::string& output) {
        for (ShowWindow* window : group.windows()) {
            const QScreen* screen = window->screen();
            window->announce(shown ? screen->name() : QString(), group.isOn(*screen)
                                                                     ? QString::fromStdString(output)
                                                                     : QObject::tr("not in use"));
        }
    };
    label(group_, outputs_.first().served.name);
    for (const auto& [show, other] : others_) {
        label(*other.group, show->served.name);
    }
    if (shown) {
        identifying_.start(identifyingTime);
    }
}

void requireScreen(const Settings& settings) {
    if (!settings.screen.empty() && screenNamed(settings.screen) == nullptr) {
        throw Failure::invalid("--screen: " + unknownScreen(settings.screen));
    }
}

/// A link is a credential, and so is kept out of a service's journal and a desktop's log.
void announceRemote(LiveShow& show) {
    const std::string link = show.link();
    if (link.empty()) {
        return;
    }
    if (outputIsJournal() || isSaverOrWallpaper(show.settings().mode)) {
        print("The remote is at " + link.substr(0, link.find('#')) +
              " - run `idleglow pair` for a link that lets you in\n");
        return;
    }
    print("Remote: " + link + "\n");
    if (show.settings().remote.lan) {
        show.commands().call("pair.start", {}, [](const Json& pairing, const Outcome& outcome) {
            if (outcome) {
                logLine(outcome->what());
            } else {
                print("\n" + linkInWords(pairing));
            }
        });
    }
}

} // namespace glow
