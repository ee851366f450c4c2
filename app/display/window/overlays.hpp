// What the window draws over the picture. Each is hidden unless it has something to say.
#pragma once

#include "model/frame_sink.hpp"

#include <QTimer>
#include <QWidget>

namespace glow {

/// The guests' QR code, on a white card in a corner.
class InvitationCard : public QWidget {
public:
    explicit InvitationCard(QWidget* parent);

    void set(const std::optional<Invitation>& invitation);
    /// Follows the parent's size.
    void place();

private:
    void paintEvent(QPaintEvent* event) override;

    std::optional<Invitation> invitation_;
    QImage code_;
};

/// A line near the bottom, for long work or a passing message.
class StatusPill : public QWidget {
public:
    explicit StatusPill(QWidget* parent);

    void setProgress(const std::optional<Progress>& progress);
    void flash(const QString& message);
    void place();

private:
    void paintEvent(QPaintEvent* event) override;
    QString text() const;

    std::optional<Progress> progress_;
    QString message_;
    QTimer expiry_;
};

} // namespace glow
