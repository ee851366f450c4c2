// Carries work from the server's thread to the main one.
#pragma once

#include <QObject>

#include <deque>
#include <functional>
#include <mutex>

namespace glow {

/// The owner's work goes first. Everyone else's gets a few milliseconds at a time, so that frames come
/// between.
class Inbox {
public:
    enum class Priority { owner, others };

    /// From any thread.
    void post(Priority priority, std::function<void()> work);
    /// Until this is called, work only gathers.
    void open();

private:
    void wake();
    void drain();

    QObject mainThread_;
    std::mutex mutex_;
    std::deque<std::function<void()>> owner_;
    std::deque<std::function<void()>> others_;
    bool awake_ = true;
};

} // namespace glow
