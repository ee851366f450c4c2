// The window's menu and shortcuts. Each shortcut uses Control or a function key, which no effect can have.
#pragma once

#include "model/command_sink.hpp"

#include <QMenu>

namespace glow {

/// What the menu offers that is another part's job. One that is empty is left out.
struct WindowLinks {
    std::function<void()> openPage;
    std::function<void()> openPanel;
    std::function<void()> pairPhone;
};

class WindowMenu {
public:
    /// `say` shows a short message, such as a failure.
    WindowMenu(QWidget& window, CommandSink& commands, const WindowLinks& links,
               std::function<void(const QString&)> say);

    void popUp(QPoint globalPlace);

private:
    QAction* addAction(const QString& text, const QList<QKeySequence>& keys,
                       const std::function<void()>& action);
    /// For what would show an owner's code or token, which an audience must not see.
    QAction* addPrivateAction(const QString& text, const QKeySequence& keys,
                              const std::function<void()>& action);
    void command(const char* method, const Json& params);
    void ask(const char* method, const std::function<void(const Json&)>& take);
    void addEffects(QMenu& menu);
    void addPresets(QMenu& menu);

    QWidget& window_;
    CommandSink& commands_;
    std::function<void(const QString&)> say_;
    QList<QAction*> actions_; ///< null for a separator
};

} // namespace glow
