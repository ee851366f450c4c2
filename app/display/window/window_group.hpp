// One output's windows: one at a desk, and in full screen one for each screen in use.
#pragma once

#include "display/screen_layout.hpp"
#include "display/window/show_window.hpp"

namespace glow {

struct Placement {
    enum class Screens { one, mirror, span };

    bool fullScreen = false;
    Size size;          ///< when it is not
    std::string screen; ///< while none has this name, another stands in
    Screens screens = Screens::one;
    int rotation = 0;
    bool gl = false;
    bool fills = false; ///< a mirrored picture of another shape is cropped
    int bezel = 0;
    // In full screen:
    std::vector<std::string> own;     ///< screens that show it, whatever `screens` says
    std::vector<std::string> foreign; ///< screens that are other outputs'
    std::vector<std::string> unused;  ///< screens that show nothing
    bool managed = true;      ///< false for a wallpaper under a window manager that has no desktop windows
    bool overDesktop = false; ///< a wallpaper on Wayland must lie above a desktop that is opaque
    bool operator==(const Placement&) const = default;
};

/// It follows the screens as they come, go and change, and tells the viewport what they need.
class WindowGroup : public FrameSink {
public:
    /// Shows nothing until show() is called. For any output but the first, `first` is that one's lead window:
    /// it then uses only its own screens.
    WindowGroup(Viewport& viewport, CommandSink& commands, const WindowLinks& links, WindowMode windowMode,
                Placement placement, ShowWindow* first = nullptr);
    ~WindowGroup() override;

    void show();
    void place(const Placement& placement);
    /// Makes the windows afresh, after their OpenGL context has been lost.
    void renew();

    /// The window that is always there.
    ShowWindow& lead() { return lead_; }
    /// Those on the screen.
    std::vector<ShowWindow*> windows() const;
    /// Whether the picture fills this screen, or part of it.
    bool isOn(const QScreen& screen) const;
    /// While this is so, it also covers with black the screens that no output has.
    void setCoversUnused(bool covers);
    /// Whether the compositor gives each window all of the screens.
    bool cannotChooseScreens() const { return coveredAll_; }
    WindowMode windowMode() const { return windowMode_; }

    void present(const Picture& picture, const Rect& changed) override;
    void annotate(const Overlay& overlay) override;

    /// Gets the lead's window once it fills a screen, and null when it stops, or is about to be made afresh.
    ListenersOf<QWindow*> filling;
    /// Windows have been put on the screens.
    Listeners arranged;

private:
    struct Pane {
        std::unique_ptr<ShowWindow> owned; ///< null for the lead
        ShowWindow* window = nullptr;
        Rect place; ///< in the screens' layout
        Subscription watch;
        bool dark = false;
    };

    std::unique_ptr<Surface> makeSurface() const;
    /// Null if it has none.
    QScreen* homeScreen(bool fullScreen) const;
    bool mayUse(const QScreen& screen) const;
    void watchScreen(const QScreen* screen);
    void noteScreensChanged();
    void placeLead(bool fullScreen);
    void fill(ShowWindow& window, QScreen* screen) const;
    void coverOtherScreens(const QScreen* home);
    void leadReshaped();
    bool leadCoversAll() const;
    void settle();
    /// The picture's size in pixels, and each window's part of it.
    Span share() const;
    std::vector<const Pane*> litPanes() const;
    void frameWindows(const Span& shared);
    void follow();
    void setFilling(bool fills);

    Viewport& viewport_;
    CommandSink& commands_;
    WindowLinks links_;
    WindowMode windowMode_;
    Placement placement_;
    Picture picture_;
    Overlay overlay_;
    ShowWindow* first_;
    ShowWindow lead_;
    std::vector<Pane> panes_; ///< the lead's first
    bool shown_ = false;
    bool coversUnused_ = false;
    bool coveredAll_ = false;
    bool fills_ = false;
    bool sizedAsScreen_ = false; ///< the lead has no ordinary size to go back to
    bool placing_ = false;
    bool screensChanged_ = false;
    QTimer settling_;
    Subscription pacing_;
};

/// The screens that exist: Qt makes one up while there is none.
QList<QScreen*> realScreens();
/// In the units of the desktop's layout.
Rect placeInLayout(const QScreen& screen);
/// Null if there is none of that name.
QScreen* screenNamed(const std::string& name);

} // namespace glow
