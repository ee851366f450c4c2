#include "display/window/window_group.hpp"
#include "display/window/qt_private.hpp"

#include <QGuiApplication>
#include <QScopedValueRollback>
#include <QScreen>

#include <xcb/xcb.h>

namespace glow {
namespace {

/// One plug is several events, and the layout is wrong between them.
constexpr std::chrono::milliseconds screensSettleTime{150};

/// On X11, Qt scales a screen's size and not its place.
double layoutScale(const QScreen& screen) {
    return QGuiApplication::platformName() == u"xcb" ? screen.devicePixelRatio() : 1;
}

/// X with no window manager, which is the one client that has the root's children redirected to it.
bool onBareX() {
    const auto* x11 = qGuiApp->nativeInterface<QNativeInterface::QX11Application>();
    if (x11 == nullptr) {
        return false;
    }
    xcb_connection_t* x = x11->connection();
    const xcb_window_t root = xcb_setup_roots_iterator(xcb_get_setup(x)).data->root;
    const std::unique_ptr<xcb_get_window_attributes_reply_t, decltype(&std::free)> attributes(
        xcb_get_window_attributes_reply(x, xcb_get_window_attributes(x, root), nullptr), std::free);
    return attributes && (attributes->all_event_masks & XCB_EVENT_MASK_SUBSTRUCTURE_REDIRECT) == 0;
}

/// Qt may still have an expose event queued. If it arrived after the window is shown again, Qt would draw
/// before the compositor has configured the new surface, and be disconnected.
void hideCompletely(QWidget& window) {
    const bool wasVisible = window.isVisible();
    window.hide();
    if (wasVisible && QGuiApplication::platformName().startsWith(u"wayland")) {
        flushWindowEvents();
    }
}

bool lists(const std::vector<std::string>& names, const QScreen& screen) {
    return std::ranges::count(names, screen.name().toStdString()) > 0;
}

Point placeOf(Corner corner) {
    return {corner == Corner::topRight || corner == Corner::bottomRight ? 1.0 : 0.0,
            corner == Corner::bottomLeft || corner == Corner::bottomRight ? 1.0 : 0.0};
}

} // namespace

Rect placeInLayout(const QScreen& screen) {
    const QSize size = (screen.size() * layoutScale(screen)).expandedTo({1, 1});
    return {screen.geometry().x(), screen.geometry().y(), size.width(), size.height()};
}

QList<QScreen*> realScreens() {
    QList<QScreen*> screens = QGuiApplication::screens();
    screens.removeIf([](const QScreen* screen) { return screen->size().isEmpty(); });
    return screens;
}

QScreen* screenNamed(const std::string& name) {
    const QList<QScreen*> screens = realScreens();
    const auto found = std::ranges::find(screens, QString::fromStdString(name), &QScreen::name);
    return found == screens.end() || name.empty() ? nullptr : *found;
}

WindowGroup::WindowGroup(Viewport& viewport, CommandSink& commands, const WindowLinks& links,
                         WindowMode windowMode, Placement placement, ShowWindow* first)
    : viewport_(viewport), commands_(commands), links_(links), windowMode_(windowMode),
      placement_(std::move(placement)), first_(first), lead_(commands, links, windowMode, first) {
    lead_.setSurface(makeSurface());
    panes_.push_back({nullptr, &lead_, {}, lead_.reshaped.add([this] { leadReshaped(); })});
    pacing_ = lead_.refreshed.add([this](Clock::Time time) { viewport_.refreshedAt(time); });
    settling_.setSingleShot(true);
    settling_.callOnTimeout([this] { settle(); });
    for (const QScreen* screen : QGuiApplication::screens()) {
        watchScreen(screen);
    }
    QObject::connect(qGuiApp, &QGuiApplication::screenAdded, &settling_,
                     [this](const QScreen* screen) { watchScreen(screen); });
    for (const auto signal : {&QGuiApplication::screenAdded, &QGuiApplication::screenRemoved,
                              &QGuiApplication::primaryScreenChanged}) {
        QObject::connect(qGuiApp, signal, &settling_, [this] { noteScreensChanged(); });
    }
    placeLead(placement_.fullScreen);
}

WindowGroup::~WindowGroup() {
    panes_.clear();
    viewport_.setVisible(first_ == nullptr);
}

std::vector<ShowWindow*> WindowGroup::windows() const {
    std::vector<ShowWindow*> shown;
    for (const Pane& pane : panes_) {
        if (pane.window->isVisible()) {
            shown.push_back(pane.window);
        }
    }
    return shown;
}

bool WindowGroup::isOn(const QScreen& screen) const {
    const Rect place = placeInLayout(screen);
    return lead_.isVisible() &&
           (coveredAll_ || (lead_.fillsScreen() ? std::ranges::any_of(litPanes(),
                                                                      [&](const Pane* pane) {
                                                                          return pane->place.contains(place);
                                                                      })
                                                : lead_.screen() == &screen));
}

void WindowGroup::setCoversUnused(bool covers) {
    if (std::exchange(coversUnused_, covers) != covers && lead_.isVisible()) {
        coverOtherScreens(lead_.fillsScreen() ? homeScreen(true) : lead_.screen());
    }
}

void WindowGroup::watchScreen(const QScreen* screen) {
    QObject::connect(screen, &QScreen::geometryChanged, &settling_, [this] { noteScreensChanged(); });
}

void WindowGroup::noteScreensChanged() {
    screensChanged_ = true;
    settling_.start(screensSettleTime);
}

std::unique_ptr<Surface> WindowGroup::makeSurface() const {
    return placement_.gl ? makeGlSurface() : makeRasterSurface();
}

void WindowGroup::show() {
    shown_ = true;
    placeLead(placement_.fullScreen);
}

void WindowGroup::place(const Placement& placement) {
    const Placement before = std::exchange(placement_, placement);
    if (placement.gl != before.gl) {
        renew();
    }
    if (placement.fullScreen != before.fullScreen) {
        placeLead(placement.fullScreen);
    } else if (lead_.fillsScreen()
                   ? std::tie(placement.screen, placement.screens, placement.own, placement.foreign,
                              placement.unused) !=
                         std::tie(before.screen, before.screens, before.own, before.foreign, before.unused)
                   : std::tie(placement.size, placement.screen) != std::tie(before.size, before.screen)) {
        placeLead(lead_.fillsScreen());
    }
    follow();
}

void WindowGroup::renew() {
    const bool fullScreen = lead_.fillsScreen();
    const QRect geometry = lead_.geometry();
    {
        const QScopedValueRollback quiet(placing_, true);
        setFilling(false);
        panes_.resize(1);
        hideCompletely(lead_);
        lead_.discardNativeWindow();
        lead_.setSurface(makeSurface());
    }
    placeLead(fullScreen);
    if (!fullScreen) {
        lead_.setGeometry(geometry);
    }
}

bool WindowGroup::mayUse(const QScreen& screen) const {
    return lists(placement_.own, screen) ||
           (first_ == nullptr && !lists(placement_.foreign, screen) && !lists(placement_.unused, screen));
}

QScreen* WindowGroup::homeScreen(bool fullScreen) const {
    const QList<QScreen*> screens = realScreens();
    QList<QScreen*> candidates{screenNamed(placement_.screen),
                               windowMode_ == WindowMode::desk && lead_.isVisible() ? lead_.screen()
                                                                                    : nullptr,
                               QGuiApplication::primaryScreen()};
    candidates += screens;
    candidates.removeIf(
        [&](QScreen* each) { return !screens.contains(each) || (fullScreen && !mayUse(*each)); });
    const auto own = std::ranges::find_if(
        candidates, [&](const QScreen* each) { return fullScreen && lists(placement_.own, *each); });
    return own != candidates.end()
               ? *own
               : candidates.value(0, screens.empty() && first_ == nullptr ? QGuiApplication::primaryScreen()
                                                                          : nullptr);
}

void WindowGroup::placeLead(bool fullScreen) {
    QScreen* home = homeScreen(fullScreen);
    {
        const QScopedValueRollback quiet(placing_, true);
        setFilling(false);
        panes_.resize(1);
        sizedAsScreen_ = fullScreen;
        coveredAll_ = false;
        if (home == nullptr) {
            hideCompletely(lead_);
            lead_.setWindowState(Qt::WindowFullScreen);
        } else if (fullScreen) {
            fill(lead_, home);
        } else {
            lead_.setWindowState(Qt::WindowNoState);
            lead_.setScreen(home);
            lead_.resize(placement_.size.width, placement_.size.height);
            if (!placement_.screen.empty()) {
                lead_.move(home->geometry().center() - lead_.rect().center());
            }
            lead_.setVisible(shown_);
            if (shown_ && onBareX()) { // elsewhere, who gets the keyboard is for the desktop to say
                lead_.activateWindow();
            }
        }
    }
    coverOtherScreens(home);
}

// Only a window that is being mapped can choose its screen everywhere, and bare X has no window manager to
// give it its size or the keyboard.
void WindowGroup::fill(ShowWindow& window, QScreen* screen) const {
    hideCompletely(window);
    if (screen->size().isEmpty()) {
        window.setWindowState(Qt::WindowFullScreen);
        return;
    }
    window.setWindowState(Qt::WindowNoState);
    window.setScreen(screen);
    window.setGeometry(screen->geometry());
    if (usesLayerShell(windowMode_)) {
        if (shown_) {
            window.showAsLayer(*screen, placement_.overDesktop);
        }
        return;
    }
    if (windowMode_ == WindowMode::wallpaper) { // a full screen would be above the other windows
        window.setWindowFlag(Qt::BypassWindowManagerHint, !placement_.managed);
        window.setVisible(shown_);
        window.lower();
        return;
    }
    window.setWindowState(Qt::WindowFullScreen);
    window.setVisible(shown_);
    if (shown_ && QGuiApplication::platformName() == u"xcb") {
        window.activateWindow();
    }
}

void WindowGroup::coverOtherScreens(const QScreen* home) {
    panes_.resize(1);
    panes_[0].place = home != nullptr ? placeInLayout(*home) : Rect();
    const bool takesAll = placement_.screens != Placement::Screens::one && placement_.own.size() < 2;
    for (QScreen* screen : home != nullptr ? realScreens() : QList<QScreen*>()) {
        const bool lit =
            lead_.fillsScreen() && mayUse(*screen) && (takesAll || lists(placement_.own, *screen));
        const bool dark = first_ == nullptr && !lit &&
                          (!lead_.fillsScreen() || !lists(placement_.foreign, *screen)) &&
                          (coversUnused_ || windowMode_ == WindowMode::saver);
        const Rect place = placeInLayout(*screen);
        // A screen that only repeats another needs no window.
        if ((lit || dark) && std::ranges::none_of(panes_, [&](const Pane& pane) {
                return pane.place.united(place) == pane.place;
            })) {
            auto window = std::make_unique<ShowWindow>(commands_, links_, windowMode_,
                                                       first_ != nullptr ? first_ : &lead_);
            window->setSurface(makeSurface());
            if (picture_.frame) {
                window->present(picture_, Rect::of(picture_.frame->size));
            }
            fill(*window, screen);
            Subscription watch = window->reshaped.add([this] { follow(); });
            ShowWindow* plain = window.get();
            panes_.push_back({std::move(window), plain, place, std::move(watch), dark});
        }
    }
    setFilling(shown_ && lead_.fillsScreen() && (home != nullptr || first_ == nullptr));
    follow();
    arranged.notify();
}

// Windows go only from the event loop, since the change may have come from a key in one of them.
void WindowGroup::leadReshaped() {
    if (placing_) {
        return;
    }
    if (first_ != nullptr) { // the first output's window decides whether there is a full screen
        follow();
        return;
    }
    if (shown_ && (lead_.fillsScreen() != fills_ || leadCoversAll()) && !settling_.isActive()) {
        settling_.start(0);
    }
    follow();
}

/// As under cage, which gives every window the whole layout.
bool WindowGroup::leadCoversAll() const {
    return !coveredAll_ && lead_.fillsScreen() && lead_.size() == lead_.screen()->virtualSize() &&
           lead_.size() != lead_.screen()->size();
}

void WindowGroup::settle() {
    if (std::exchange(screensChanged_, false) && lead_.fillsScreen()) {
        placeLead(true);
    } else if (leadCoversAll()) {
        coveredAll_ = true;
        panes_.resize(1);
        follow();
        arranged.notify();
    } else if (lead_.fillsScreen() != fills_) {
        if (!lead_.fillsScreen() && std::exchange(sizedAsScreen_, false)) {
            QRect ordinary(0, 0, placement_.size.width, placement_.size.height);
            ordinary.moveCenter(lead_.screen()->geometry().center());
            lead_.setGeometry(ordinary);
        }
        if (lead_.fillsScreen() && homeScreen(true) != lead_.screen() && !placement_.own.empty()) {
            placeLead(true);
        } else {
            coverOtherScreens(lead_.screen());
        }
    }
}

void WindowGroup::setFilling(bool fills) {
    if (std::exchange(fills_, fills) != fills) {
        if (fills) {
            lead_.winId(); // it has no handle yet if every screen is another output's
        }
        filling.notify(fills ? lead_.windowHandle() : nullptr);
    }
}

std::vector<const WindowGroup::Pane*> WindowGroup::litPanes() const {
    std::vector<const Pane*> lit;
    for (const Pane& pane : panes_) {
        if (!pane.dark) {
            lit.push_back(&pane);
        }
    }
    return lit;
}

Span WindowGroup::share() const {
    const std::vector<const Pane*> lit = litPanes();
    if (placement_.screens == Placement::Screens::span && lit.size() > 1) {
        std::vector<Rect> layout;
        std::ranges::transform(lit, std::back_inserter(layout), &Pane::place);
        const double scale = lead_.devicePixelRatioF() / layoutScale(*lead_.screen());
        Span span = spanning(layout, placement_.rotation, qRound(placement_.bezel / scale));
        const QSize size = QSize(span.size.width, span.size.height) * scale;
        return {{size.width(), size.height()}, span.framings};
    }
    // The widest, since losing a picture's sides looks better than losing its top and bottom.
    const Framing turned{placement_.rotation};
    const Pane* model =
        !placement_.screen.empty() ? lit[0] : *std::ranges::max_element(lit, {}, [&](const Pane* pane) {
            return turned.upright(devicePixels(*pane->window)).width;
        });
    Span mirror{turned.upright(devicePixels(*model->window))};
    for (const Pane* pane : lit) {
        mirror.framings.push_back(
            placement_.fills ? covering(mirror.size, devicePixels(*pane->window), placement_.rotation)
                             : turned);
    }
    return mirror;
}

void WindowGroup::frameWindows(const Span& shared) {
    const bool spans = placement_.screens == Placement::Screens::span;
    const bool whole = !spans && !placement_.fills && shared.framings.size() > 1;
    std::size_t index = 0;
    for (const Pane& pane : panes_) {
        Overlay overlay = overlay_;
        overlay.dark = overlay.dark || pane.dark;
        if (spans && overlay.invitation &&
            nearestTo(placeOf(overlay.invitation->corner), shared.framings) != index) {
            overlay.invitation.reset();
        }
        pane.window->setFraming(pane.dark ? Framing{placement_.rotation} : shared.framings[index++],
                                whole ? std::optional(shared.size) : std::nullopt);
        pane.window->annotate(overlay);
    }
}

void WindowGroup::follow() {
    const Span shared = share();
    frameWindows(shared);
    if (!panes_[0].place.empty() || first_ == nullptr) {
        viewport_.resized(OutputFormat::forPixels(shared.size, lead_.devicePixelRatioF()));
    }
    viewport_.setRefreshRate(lead_.refreshRate());
    viewport_.setVisible(!shown_ ||
                         (!realScreens().empty() && std::ranges::any_of(litPanes(), [](const Pane* pane) {
                             return pane->window->canBeSeen();
                         })));
}

void WindowGroup::present(const Picture& picture, const Rect& changed) {
    picture_ = picture;
    for (const Pane& pane : panes_) {
        pane.window->present(picture, changed);
    }
}

void WindowGroup::annotate(const Overlay& overlay) {
    overlay_ = overlay;
    frameWindows(share());
}

} // namespace glow
