// Runs the saver while the user is away.
#pragma once

#include "desktop/idle_watch.hpp"
#include "desktop/jitter_reports.hpp"

#include <QProcess>
#include <QTimer>

namespace glow {

class SaverLauncher {
public:
    /// Throws if this session cannot tell idleness.
    SaverLauncher(const std::vector<std::string>& command, std::chrono::milliseconds after);
    ~SaverLauncher();

    /// While the saver runs, this waits for the user's return.
    void setAfter(std::chrono::milliseconds after);
    /// A saver that locks is given time to finish that when it is told to end.
    void setLocks(bool locks) { locks_ = locks; }

    Listeners sessionEnded;

private:
    std::chrono::milliseconds timeToWatch() const;
    void watch();
    void userWent(bool away);
    void checkInput();
    void consider();
    std::chrono::milliseconds grace() const;
    void endSaver();
    void saverEnded(const std::string& problem);
    bool saverRuns() const { return saver_.state() != QProcess::NotRunning; }

    std::chrono::milliseconds after_;
    std::chrono::milliseconds watchedTime_{};
    std::unique_ptr<IdleWatch> idleness_;
    std::vector<Subscription> subscriptions_;
    bool away_ = false;
    bool heldBack_ = false;
    bool dismissed_ = false;
    bool locks_ = false;
    bool locked_ = false; ///< the saver has handed over, and the user has not been back
    int failures_ = 0;
    std::optional<std::chrono::steady_clock::time_point>
        inputSeenAt_; ///< the input last judged, under this saver
    QTimer inputCheck_;
    QTimer next_;
    QTimer killTimer_;
    QProcess saver_;
    std::optional<JitterReports> jitter_;
};

} // namespace glow
