// The remote as a desktop window.
#pragma once

#include "client/connection.hpp"

#include <QWidget>

namespace glow {

class Label;
class ShowMirror;

/// What the panel needs that is another part's job. Either may be empty.
struct PanelLinks {
    /// Sends a widget's keys, mouse and touches to the sink, for as long as the result is kept.
    std::function<Subscription(QWidget&, CommandSink&)> attachInput;
    /// While it holds, the panel shows no owner's code.
    std::function<bool()> audienceWatches;
};

/// Offers what the connection's role allows.
class Panel : public QWidget {
public:
    /// `connection` is a new one, which has not yet connected.
    Panel(std::unique_ptr<Connection> connection, const PanelLinks& links);
    ~Panel() override;

private:
    QWidget* topBar();
    QWidget* banner();
    QWidget* tabs(const PanelLinks& links);
    void flash(const QString& message, bool failure);
    void placeMessage();
    void resizeEvent(QResizeEvent* event) override;

    std::unique_ptr<Connection> connection_;
    std::unique_ptr<ShowMirror> show_;
    Label* message_;
    QTimer messageLife_;
};

} // namespace glow
