#include "display/window/show_window.hpp"

#include "model/json.hpp"

#include <QAbstractButton>
#include <QCoreApplication>
#include <QMouseEvent>
#include <QPainter>
#include <QScreen>
#include <QWindow>

namespace glow {
namespace {

constexpr std::chrono::milliseconds pointerRestTime{2000};

class MenuButton final : public QAbstractButton {
public:
    explicit MenuButton(QWidget* parent) : QAbstractButton(parent) {
        setGeometry(12, 12, 40, 40);
        setFocusPolicy(Qt::NoFocus);
        setAccessibleName(tr("Menu"));
        hide();
    }

private:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(QColor(255, 255, 255, 60));
        painter.setBrush(QColor(20, 16, 26, 215));
        painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 11, 11);
        painter.setPen(QPen(Qt::white, 2, Qt::SolidLine, Qt::RoundCap));
        for (const int y : {14, 20, 26}) {
            painter.drawLine(12, y, 28, y);
        }
    }
};

} // namespace

ShowWindow::ShowWindow(Viewport& viewport, CommandSink& commands, const WindowLinks& links)
    : viewport_(viewport), commands_(commands),
      menu_(*this, commands, links, [this](const QString& message) { say(message); }) {
    setAttribute(Qt::WA_OpaquePaintEvent);
    auto button = std::make_unique<MenuButton>(this);
    connect(button.get(), &QAbstractButton::clicked,
            [this] { menu_.popUp(mapToGlobal(menuButton_->geometry().bottomLeft() + QPoint(0, 6))); });
    menuButton_ = std::move(button);
    pointerRest_.setSingleShot(true);
    pointerRest_.callOnTimeout([this] { wakePointer(menuButton_->underMouse()); });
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
    QWidget& widget = surface_->widget();
    widget.setParent(this);
    widget.setGeometry(rect());
    widget.setMouseTracking(true);
    widget.lower();
    widget.show();
    input_ = std::make_unique<WindowInput>(widget, commands_);
    widget.installEventFilter(this);
    widget.setFocus();
    if (picture_.frame) {
        surface_->present(picture_, Rect::of(picture_.frame->size));
    }
}

void ShowWindow::present(const Picture& picture, const Rect& changed) {
    picture_ = picture;
    surface_->present(picture, changed);
}

void ShowWindow::annotate(const Overlay& overlay) {
    invitation_.set(overlay.invitation);
    status_.setProgress(overlay.progress);
}

bool ShowWindow::event(QEvent* event) {
    const bool handled = QWidget::event(event);
    if (event->type() == QEvent::Show || event->type() == QEvent::WinIdChange) {
        if (windowHandle() != nullptr) {
            windowHandle()->installEventFilter(this);
        }
        retitle();
    }
    if (event->type() == QEvent::WindowStateChange && isFullScreen()) {
        wentFullScreen.notify();
    } else if (event->type() == QEvent::Close) {
        QCoreApplication::exit(); // even if the panel is open
    }
    if (event->type() == QEvent::Resize || event->type() == QEvent::WindowStateChange ||
        event->type() == QEvent::ScreenChangeInternal) {
        follow();
    }
    return handled;
}

bool ShowWindow::eventFilter(QObject* watched, QEvent* event) {
    const bool hovering =
        event->type() == QEvent::MouseMove && static_cast<QMouseEvent*>(event)->buttons() == Qt::NoButton;
    if (watched == windowHandle() && event->type() == QEvent::Expose) {
        follow();
    } else if (watched != windowHandle() &&
               (hovering || (event->type() == QEvent::TouchEnd && !isFullScreen()))) {
        wakePointer(true);
    }
    return false;
}

void ShowWindow::follow() {
    if (!surface_) {
        return;
    }
    surface_->widget().setGeometry(rect());
    invitation_.place();
    status_.place();
    const bool exposed = windowHandle() != nullptr && windowHandle()->isExposed() && !isMinimized();
    viewport_.resized(Output::forPixels(devicePixels(*this), devicePixelRatioF()));
    viewport_.setRefreshRate(screen()->refreshRate() >= 20 ? screen()->refreshRate() : 60);
    viewport_.setVisible(exposed);
    if (exposed) {
        surface_->widget().update();
    }
}

void ShowWindow::retitle() {
    commands_.call("state.get", {}, [this](const Json& state, const Outcome& /*outcome*/) {
        const std::string id = state["effect"].is_string() ? state["effect"] : "";
        if (!names_.contains(id)) {
            commands_.call("effects.list", {}, [this](const Json& effects, const Outcome& /*outcome*/) {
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
    menuButton_->setVisible(awake);
    surface_->widget().setCursor(awake || !isFullScreen() ? Qt::ArrowCursor : Qt::BlankCursor);
    if (awake) {
        pointerRest_.start(pointerRestTime);
    }
}

} // namespace glow
