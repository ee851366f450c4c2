// Controls that are dragged. While one is held, only the mouse moves it.
#pragma once

#include "client/panel/slider_scale.hpp"
#include "model/value.hpp"

#include <QSlider>

#include <functional>
#include <optional>

namespace glow {

class Slider : public QSlider {
public:
    Slider(const QString& name, SliderScale scale, std::function<void(double)> moved);

    void display(double number);
    /// Paints the whole track in these colours, evenly spread.
    void setGradient(const QList<QColor>& colors);

private:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void choose(double number);

    SliderScale scale_;
    std::function<void(double)> moved_;
    QList<QColor> gradient_;
    double number_ = 0;
};

/// Two numbers at once, with the least at the top left.
class PointPad : public QWidget {
public:
    PointPad(const QString& name, SliderScale scale, std::function<void(Point)> moved);

    void display(Point point);

private:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

    SliderScale scale_;
    std::function<void(Point)> moved_;
    Point point_;
    std::optional<Point> held_;
};

} // namespace glow
