// The panel and the pairing dialog, as the show's own window opens them.
#pragma once

#include "cli/live_show.hpp"

#include <QPointer>
#include <QWidget>

namespace glow {

class ShowWindow;

/// Makes nothing until it is asked to. It shows no owner's code while the window fills the screen.
class WindowCompanions {
public:
    WindowCompanions(LiveShow& show, const Arguments& arguments);
    ~WindowCompanions();

    /// Call this once the show has started, and for each window that replaces it. With --lan it offers to
    /// pair a phone.
    void accompany(ShowWindow& window);

    /// These do nothing before that.
    void openPanel();
    void pairPhone();

private:
    LiveShow& show_;
    std::string instance_;
    ShowWindow* window_ = nullptr;
    Subscription fullScreen_;
    QPointer<QWidget> panel_;
};

} // namespace glow
