#include "client/panel/sliders.hpp"

#include "client/panel/widgets.hpp"

#include <QMouseEvent>
#include <QPainter>

namespace glow {
namespace {

constexpr int sliderSteps = 10'000;
constexpr double knobRoom = 10; // from an edge to the centre of a knob at that end

double positionAlong(double place, int length) { return (place - knobRoom) / (length - 2 * knobRoom); }

double placeAlong(double position, int length) { return knobRoom + position * (length - 2 * knobRoom); }

void paintKnob(QPainter& painter, QPointF centre, bool lit) {
    painter.setPen(QPen(lit ? theme::accent : theme::card, 2));
    painter.setBrush(theme::ink);
    painter.drawEllipse(centre, 8.5, 8.5);
}

} // namespace

Slider::Slider(const QString& name, SliderScale scale, std::function<void(double)> moved)
    : QSlider(Qt::Horizontal), scale_(scale), moved_(std::move(moved)) {
    setAccessibleName(name);
    setRange(0, sliderSteps);
    setFixedHeight(22);
    setCursor(Qt::PointingHandCursor);
    connect(this, &QSlider::valueChanged, this, // from the mouse, or from a screen reader
            [this](int step) { choose(scale_.numberAt(static_cast<double>(step) / sliderSteps)); });
}

void Slider::display(double number) {
    number_ = number;
    if (!isSliderDown()) {
        const QSignalBlocker quiet(this);
        setValue(qRound(scale_.positionOf(number) * sliderSteps));
    }
}

void Slider::setGradient(const QList<QColor>& colors) {
    if (std::exchange(gradient_, colors) != colors) {
        update();
    }
}

void Slider::choose(double number) {
    if (std::exchange(number_, number) != number) {
        moved_(number);
    }
}

void Slider::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setOpacity(isEnabled() ? 1 : 0.4);
    painter.setPen(Qt::NoPen);
    const QPointF knob(placeAlong(static_cast<double>(value()) / sliderSteps, width()), height() / 2.0);
    const auto fill = [&](double from, double to, double radius, const QBrush& brush) {
        painter.setBrush(brush);
        painter.drawRoundedRect(QRectF(from, knob.y() - radius, to - from, 2 * radius).normalized(), radius,
                                radius);
    };
    if (gradient_.empty()) {
        const bool aroundZero = scale_.min < 0 && scale_.max > 0;
        fill(1, width() - 1, 2.5, theme::high);
        fill(aroundZero ? placeAlong(scale_.positionOf(0), width()) : 1, knob.x(), 2.5, theme::accent);
    } else {
        QLinearGradient colors(knobRoom, 0, width() - knobRoom, 0);
        for (qsizetype index = 0; index < gradient_.size(); ++index) {
            colors.setColorAt(static_cast<double>(index) / (gradient_.size() - 1), gradient_[index]);
        }
        fill(1, width() - 1, 5, chequer());
        fill(1, width() - 1, 5, colors);
    }
    paintKnob(painter, knob, hasFocus());
}

void Slider::mousePressEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton) {
        return;
    }
    setSliderDown(true);
    const double knob = placeAlong(static_cast<double>(value()) / sliderSteps, width());
    if (std::abs(event->position().x() - knob) > knobRoom) { // to take hold of the knob changes nothing
        mouseMoveEvent(event);
    }
}

void Slider::mouseMoveEvent(QMouseEvent* event) {
    if (isSliderDown()) {
        setValue(qRound(positionAlong(event->position().x(), width()) * sliderSteps));
    }
}

void Slider::mouseReleaseEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton) {
        setSliderDown(false);
        display(number_);
    }
}

void Slider::keyPressEvent(QKeyEvent* event) {
    switch (event->key()) {
    case Qt::Key_Left:
    case Qt::Key_Down: return choose(scale_.stepped(number_, -1));
    case Qt::Key_Right:
    case Qt::Key_Up: return choose(scale_.stepped(number_, 1));
    case Qt::Key_PageDown: return choose(scale_.stepped(number_, -10));
    case Qt::Key_PageUp: return choose(scale_.stepped(number_, 10));
    case Qt::Key_Home: return choose(scale_.min);
    case Qt::Key_End: return choose(scale_.max);
    default: event->ignore();
    }
}

void Slider::wheelEvent(QWheelEvent* event) { event->ignore(); } // it scrolls the page

PointPad::PointPad(const QString& name, SliderScale scale, std::function<void(Point)> moved)
    : scale_(scale), moved_(std::move(moved)) {
    setAccessibleName(name);
    setFixedSize(208, 124);
    setCursor(Qt::CrossCursor);
}

void PointPad::display(Point point) {
    if (std::exchange(point_, point) != point) {
        update();
    }
}

void PointPad::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setOpacity(isEnabled() ? 1 : 0.4);
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme::raised);
    painter.drawRoundedRect(rect(), 10, 10);
    const auto cross = [&](QPointF centre, const QColor& color) {
        painter.setPen(color);
        painter.drawLine(QLineF(centre.x(), 4, centre.x(), height() - 4));
        painter.drawLine(QLineF(4, centre.y(), width() - 4, centre.y()));
    };
    const Point point = held_.value_or(point_);
    const QPointF knob(placeAlong(scale_.positionOf(point.x), width()),
                       placeAlong(scale_.positionOf(point.y), height()));
    cross(QRectF(rect()).center(), theme::high);
    cross(knob, theme::accent);
    paintKnob(painter, knob, false);
}

void PointPad::mousePressEvent(QMouseEvent* event) { mouseMoveEvent(event); }

void PointPad::mouseMoveEvent(QMouseEvent* event) {
    if (event->buttons().testFlag(Qt::LeftButton)) {
        held_ = {scale_.numberAt(positionAlong(event->position().x(), width())),
                 scale_.numberAt(positionAlong(event->position().y(), height()))};
        moved_(*held_);
        update();
    }
}

void PointPad::mouseReleaseEvent(QMouseEvent* /*event*/) {
    held_.reset();
    update();
}

} // namespace glow
