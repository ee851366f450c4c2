// The show in a window.
#pragma once

#include "display/window/overlays.hpp"
#include "display/window/surface.hpp"
#include "display/window/window_input.hpp"
#include "display/window/window_menu.hpp"

namespace glow {

/// The picture fills it to the edges. A button for the menu appears while the mouse moves.
class ShowWindow : public QWidget, public FrameSink {
public:
    ShowWindow(Viewport& viewport, CommandSink& commands, const WindowLinks& links);
    ~ShowWindow() override;

    void setSurface(std::unique_ptr<Surface> surface);
    void say(const QString& message) { status_.flash(message); }

    void present(const Picture& picture, const Rect& changed) override;
    void annotate(const Overlay& overlay) override;

    Listeners wentFullScreen;

private:
    bool event(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;
    void follow();
    void retitle();
    void wakePointer(bool awake);

    Viewport& viewport_;
    CommandSink& commands_;
    Picture picture_;
    std::unique_ptr<Surface> surface_;
    std::unique_ptr<WindowInput> input_;
    InvitationCard invitation_{this};
    StatusPill status_{this};
    WindowMenu menu_;
    std::unique_ptr<QWidget> menuButton_;
    QTimer pointerRest_;
    Subscription changes_;
    std::map<std::string, QString> names_;
};

} // namespace glow
