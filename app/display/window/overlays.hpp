// What the window draws over the picture. Each is hidden unless it has something to say.
#pragma once

#include "display/framing.hpp"
#include "model/frame_sink.hpp"

#include <QAbstractButton>
#include <QTimer>
#include <QWidget>

namespace glow {

/// Places and paints a child widget so that it is upright for the viewer of a turned picture.
struct Uprighting {
    /// The parent's size, as the viewer sees it.
    QSize room(const QWidget& child) const;
    void place(QWidget& child, const QRect& upright) const;
    /// Turns a painter of `child`, and returns the rectangle that it then has.
    QRect turn(QPainter& painter, const QWidget& child) const;

    Framing framing;
};

class MenuButton final : public QAbstractButton {
public:
    MenuButton(QWidget* parent, const Uprighting& uprighting);

    void place() { uprighting_.place(*this, {12, 12, 40, 40}); }

private:
    void paintEvent(QPaintEvent* event) override;

    const Uprighting& uprighting_;
};

/// The guests' QR code, on a white card in a corner.
class InvitationCard : public QWidget {
public:
    InvitationCard(QWidget* parent, const Uprighting& uprighting);

    void set(const std::optional<Invitation>& invitation);
    /// Follows the parent's size.
    void place();

private:
    void paintEvent(QPaintEvent* event) override;

    const Uprighting& uprighting_;
    std::optional<Invitation> invitation_;
    QImage code_;
};

/// A line near the bottom, for long work or a passing message.
class StatusPill : public QWidget {
public:
    StatusPill(QWidget* parent, const Uprighting& uprighting);

    void setProgress(const std::optional<Progress>& progress);
    void flash(const QString& message);
    void place();

private:
    void paintEvent(QPaintEvent* event) override;
    QString text() const;

    const Uprighting& uprighting_;
    std::optional<Progress> progress_;
    QString message_;
    QTimer expiry_;
};

} // namespace glow
