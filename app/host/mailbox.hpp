// Hands work from any thread to the event loop.
#pragma once

#include <QObject>

#include <deque>
#include <functional>
#include <mutex>

namespace glow {

/// Work is run and destroyed in order, on the thread that made the mailbox; what still waits goes with it.
/// Unlike Qt's queued calls, it passes through a lock that ThreadSanitizer can see.
class Mailbox final : public QObject {
public:
    void post(std::function<void()> work);

private:
    void customEvent(QEvent* event) override;

    std::mutex mutex_;
    std::deque<std::function<void()>> waiting_;
};

} // namespace glow
