#include "display/window/show_window.hpp"

#include "base/json.hpp"
#include "display/window/qt_private.hpp"
#include "wayland/layer_surface.hpp"

#include <QCoreApplication>
#include <QMouseEvent>
#include <QPainter>
#include <QScreen>
#include <QWindow>

namespace glow {
namespace {

constexpr std::chrono::milliseconds pointerRestTime{2000};

bool takesInput(WindowMode mode) { return mode == WindowMode::desk || mode == WindowMode::kiosk; }

} // namespace

bool usesLayerShell(WindowMode mode) {
    return !takesInput(mode) && waylandDisplay() != nullptr &&
           LayerSurface::offeredOn(static_cast<wl_display*>(waylandDisplay()));
}

ShowWindow::ShowWindow(CommandSink& commands, const WindowLinks& links, WindowMode windowMode, QWidget* lead)
    : commands_(commands), windowMode_(windowMode) {
    setAttribute(Qt::WA_OpaquePaintEvent);
    setWindowFlag(Qt::FramelessWindowHint, windowMode != WindowMode::desk);
    setWindowFlag(Qt::WindowStaysOnTopHint, windowMode == WindowMode::saver);
    if (windowMode == WindowMode::wallpaper) {
        setWindowFlags(windowFlags() | Qt::WindowStaysOnBottomHint | Qt::WindowTransparentForInput |
                       Qt::WindowDoesNotAcceptFocus);
        setAttribute(Qt::WA_ShowWithoutActivating);
        setAttribute(Qt::WA_X11NetWmWindowTypeDesktop);
    }
    if (usesLayerShell(windowMode)) { // with these two, Qt gives the surface no role
        qputenv("QT_WAYLAND_USE_BYPASSWINDOWMANAGERHINT", "1");
        setWindowFlag(Qt::BypassWindowManagerHint);
    }
    if (windowMode == WindowMode::desk) {
        menu_.emplace(*this, lead != nullptr ? *lead : *this, commands, links,
                      [self = QPointer(this)](const QString& message) {
                          if (self) {
                              self->say(message);
                          }
                      });
        connect(&menuButton_, &QAbstractButton::clicked,
                [this] { menu_->popUp(mapToGlobal(menuButton_.geometry().bottomLeft() + QPoint(0, 6))); });
    }
    pointerRest_.setSingleShot(true);
    pointerRest_.callOnTimeout([this] { wakePointer(menuButton_.underMouse()); });
    changes_ = commands.notifications.add([this](const std::string& name, const Json& /*params*/) {
        if (name == "effects.changed") {
            names_.clear();
        }
        retitle();
    });
}

ShowWindow::~ShowWindow() {
    if (windowHandle() != nullptr) {
        windowHandle()->removeEventFilter(this);
    }
}

void ShowWindow::setSurface(std::unique_ptr<Surface> surface) {
    input_.reset();
    surface_ = std::move(surface);
    refreshes_ = surface_->refreshed.add([this](Clock::Time time) { refreshed.notify(time); });
    QWidget& widget = surface_->widget();
    widget.setParent(this);
    widget.setMouseTracking(true);
    widget.lower();
    widget.show();
    if (takesInput(windowMode_)) {
        input_ = std::make_unique<WindowInput>(widget, commands_);
    }
    widget.installEventFilter(this);
    widget.setFocus();
    wakePointer(false);
    follow();
    presentWhole();
}

void ShowWindow::discardNativeWindow() {
    setSurface(makeRasterSurface());
    hide();
    destroy();
}

void ShowWindow::setFraming(const Framing& framing, std::optional<Size> shape) {
    if (rotation_.framing != framing || shape_ != shape) {
        rotation_.framing = framing;
        shape_ = shape;
        follow();
        presentWhole();
    }
}

void ShowWindow::showAsLayer(QScreen& screen, bool overDesktop) {
    show();
    using enum LayerSurface::Layer;
    const bool saver = windowMode_ == WindowMode::saver;
    layer_ = std::make_shared<LayerSurface>(static_cast<wl_display*>(waylandDisplay()),
                                            static_cast<wl_surface*>(waylandSurfaceOf(*windowHandle())),
                                            static_cast<wl_output*>(waylandOutputOf(screen)),
                                            saver         ? overlay
                                            : overDesktop ? bottom
                                                          : background,
                                            saver ? "idleglow-saver" : "wallpaper",
                                            [this](Size size) { resize(size.width, size.height); });
}

void ShowWindow::setVisible(bool visible) {
    if (!visible) {
        scaling_.stop();
        layer_.reset();
    }
    QWidget::setVisible(visible);
}

void ShowWindow::setCovered(bool covered) {
    if (std::exchange(covered_, covered) != covered) {
        reshaped.notify();
    }
}

void ShowWindow::announce(const QString& title, const QString& detail) {
    banner_.set(title, detail);
    presentWhole();
}

void ShowWindow::paintEvent(QPaintEvent* /*event*/) { QPainter(this).fillRect(rect(), Qt::black); }

void ShowWindow::say(const QString& message) { status_.flash(dark_ ? QString() : message); }

void ShowWindow::present(const Picture& picture, const Rect& changed) {
    picture_ = picture;
    if (!dark_) {
        draw(changed);
    }
}

void ShowWindow::draw(const Rect& changed) {
    const Picture shown = dark_ ? Picture() : picture_;
    const bool wasScaled = scaling_.active();
    // It softens hard pixels a little, so it is only for the modes that must be cheap. It would hide any
    // overlay.
    if (takesInput(windowMode_) || surface_->usesGpu() || surface_->widget().geometry() != rect() ||
        invitation_.isVisible() || status_.isVisible() || banner_.isVisible()) {
        scaling_.stop();
    } else if (scaling_.present(shown, changed, surface_->framing)) {
        surface_->keep(shown);
        return;
    }
    surface_->present(shown,
                      wasScaled != scaling_.active() && shown.frame ? Rect::of(shown.frame->size) : changed);
}

void ShowWindow::presentWhole() {
    surface_->framing = rotation_.framing;
    if (input_) {
        input_->framing = rotation_.framing;
    }
    draw(picture_.frame ? Rect::of(picture_.frame->size) : Rect());
}

void ShowWindow::annotate(const Overlay& overlay) {
    invitation_.set(overlay.dark ? std::nullopt : overlay.invitation);
    status_.setProgress(overlay.dark ? std::nullopt : overlay.progress);
    if (std::exchange(dark_, overlay.dark) != overlay.dark) {
        say({});
        wakePointer(false);
        presentWhole();
    }
}

bool ShowWindow::canBeSeen() const {
    return isVisible() && !covered_ && windowHandle() != nullptr &&
           (scaling_.active() ? !scaling_.unseen() : windowHandle()->isExposed()) && !isMinimized();
}

double ShowWindow::refreshRate() const {
    return screen()->refreshRate() >= 20 ? screen()->refreshRate() : 60;
}

bool ShowWindow::event(QEvent* event) {
    if (event->type() == QEvent::Close &&
        (windowMode_ == WindowMode::kiosk || windowMode_ == WindowMode::wallpaper)) {
        event->ignore();
        return true;
    }
    const bool handled = QWidget::event(event);
    if (event->type() == QEvent::Show || event->type() == QEvent::WinIdChange) {
        if (windowHandle() != nullptr) {
            windowHandle()->installEventFilter(this);
        }
        retitle();
    }
    if (event->type() == QEvent::WindowStateChange && surface_) {
        wakePointer(false);
    } else if (event->type() == QEvent::Close && event->spontaneous()) {
        QCoreApplication::exit(); // even if a dialog is open
    }
    if (event->type() == QEvent::Resize || event->type() == QEvent::WindowStateChange ||
        event->type() == QEvent::ScreenChangeInternal) {
        follow();
        reshaped.notify();
    }
    return handled;
}

bool ShowWindow::eventFilter(QObject* watched, QEvent* event) {
    const bool hovering =
        event->type() == QEvent::MouseMove && static_cast<QMouseEvent*>(event)->buttons() == Qt::NoButton;
    if (watched == windowHandle() && event->type() == QEvent::PlatformSurface &&
        static_cast<QPlatformSurfaceEvent*>(event)->surfaceEventType() ==
            QPlatformSurfaceEvent::SurfaceAboutToBeDestroyed) {
        scaling_.stop();
        layer_.reset();
    } else if (watched == windowHandle() && event->type() == QEvent::KeyPress && menu_) {
        return menu_->runShortcutAt(*static_cast<QKeyEvent*>(event));
    } else if (watched == windowHandle() && event->type() == QEvent::Expose) {
        follow();
        reshaped.notify();
    } else if (watched != windowHandle() &&
               (hovering || (event->type() == QEvent::TouchEnd && !fillsScreen()))) {
        wakePointer(true);
    }
    return false;
}

void ShowWindow::follow() {
    if (!surface_) {
        return;
    }
    const Size turned = rotation_.framing.upright(shape_.value_or(Size()));
    const QSize fitted =
        shape_ ? QSize(turned.width, turned.height).scaled(size(), Qt::KeepAspectRatio) : size();
    const QSize bars = size() - fitted;
    surface_->widget().setGeometry(bars.width() + bars.height() <= 2
                                       ? rect()
                                       : QRect(QPoint(bars.width() / 2, bars.height() / 2), fitted));
    banner_.place();
    invitation_.place();
    status_.place();
    menuButton_.place();
    if (canBeSeen()) {
        surface_->widget().update();
    }
}

void ShowWindow::retitle() {
    commands_.call("state.get", {}, [this](const Json& state, const Outcome& /*outcome*/) {
        const std::string id = state["effect"].is_string() ? state["effect"] : "";
        if (!names_.contains(id)) {
            commands_.call("effects.list", {{"id", id}, {"brief", true}},
                           [this](const Json& effects, const Outcome& /*outcome*/) {
                               for (const Json& effect : effects) {
                                   names_[effect["id"]] = QString::fromStdString(effect["name"]);
                               }
                           });
        }
        setWindowTitle(names_[id] + (state["paused"] == true ? tr(" (paused)") : QString()) +
                       QStringLiteral(" - idleglow"));
    });
}

void ShowWindow::wakePointer(bool awake) {
    awake = awake && !dark_ && takesInput(windowMode_);
    menuButton_.setVisible(awake && menu_);
    setCursor(awake || !fillsScreen() ? Qt::ArrowCursor : Qt::BlankCursor);
    if (awake) {
        pointerRest_.start(pointerRestTime);
    }
}

} // namespace glow
