// The show in one window.
#pragma once

#include "display/window/compositor_scaling.hpp"
#include "display/window/overlays.hpp"
#include "display/window/surface.hpp"
#include "display/window/window_input.hpp"
#include "display/window/window_menu.hpp"

namespace glow {

/// What a window lets the person in front of it do.
enum class WindowMode {
    desk,     ///< play, use the menu, and close it
    kiosk,    ///< only play
    saver,    ///< nothing, and it has no cursor
    wallpaper ///< nothing: it lies behind the other windows, and input passes through it
};

/// Whether windows in this mode are layer surfaces, as they are wherever Wayland has those.
bool usesLayerShell(WindowMode mode);

/// The picture fills it to the edges. At a desk, a button for the menu appears while the mouse moves.
class ShowWindow : public QWidget, public FrameSink {
public:
    /// `lead` is the window that the menu takes in and out of full screen, if it is not this one. It needs a
    /// surface before anything else.
    ShowWindow(CommandSink& commands, const WindowLinks& links, WindowMode windowMode,
               QWidget* lead = nullptr);
    ~ShowWindow() override;

    void setSurface(std::unique_ptr<Surface> surface);
    /// Drops the window system's window and its OpenGL context. Showing it makes new ones.
    void discardNativeWindow();
    /// With a `shape`, the picture has that one, between black bars.
    void setFraming(const Framing& framing, std::optional<Size> shape = {});
    /// Shows it over the whole screen, behind or above all windows. Only if usesLayerShell().
    void showAsLayer(QScreen& screen, bool overDesktop);
    void setVisible(bool visible) override;
    /// Says that other windows or a lock hide it, which Qt does not find out by itself.
    void setCovered(bool covered);
    /// See Banner.
    void announce(const QString& title, const QString& detail);
    void say(const QString& message);

    void present(const Picture& picture, const Rect& changed) override;
    void annotate(const Overlay& overlay) override;

    /// A kiosk or a saver does, even where the compositor calls it something else.
    bool fillsScreen() const { return windowMode_ != WindowMode::desk || isFullScreen(); }
    bool canBeSeen() const;
    double refreshRate() const;

    /// Its size, screen, state or visibility may have changed.
    Listeners reshaped;
    /// See Surface.
    ListenersOf<Clock::Time> refreshed;

private:
    bool event(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void follow();
    void draw(const Rect& changed);
    void presentWhole();
    void retitle();
    void wakePointer(bool awake);

    CommandSink& commands_;
    WindowMode windowMode_;
    Picture picture_;
    bool dark_ = false;
    bool covered_ = false;
    std::optional<Size> shape_;
    OverlayRotation rotation_;
    std::unique_ptr<Surface> surface_;
    std::unique_ptr<WindowInput> input_;
    InvitationCard invitation_{this, rotation_};
    StatusPill status_{this, rotation_};
    MenuButton menuButton_{this, rotation_};
    Banner banner_{this, rotation_};
    std::shared_ptr<void> layer_;
    CompositorScaling scaling_{*this, [this] { reshaped.notify(); }};
    std::optional<WindowMenu> menu_;
    QTimer pointerRest_;
    Subscription changes_;
    Subscription refreshes_;
    std::map<std::string, QString> names_;
};

} // namespace glow
