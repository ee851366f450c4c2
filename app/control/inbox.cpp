#include "control/inbox.hpp"

#include <chrono>

namespace glow {
namespace {

constexpr std::chrono::milliseconds inboxTurn{2};

} // namespace

void Inbox::post(Priority priority, std::function<void()> work) {
    const std::scoped_lock lock(mutex_);
    (priority == Priority::owner ? owner_ : others_).push_back(std::move(work));
    if (!std::exchange(awake_, true)) {
        wake();
    }
}

void Inbox::open() { wake(); }

void Inbox::wake() {
    QMetaObject::invokeMethod(
        &mainThread_, [this] { drain(); }, Qt::QueuedConnection);
}

void Inbox::drain() {
    const auto until = std::chrono::steady_clock::now() + inboxTurn;
    while (std::chrono::steady_clock::now() < until) {
        std::unique_lock lock(mutex_);
        auto& queue = owner_.empty() ? others_ : owner_;
        if (queue.empty()) {
            awake_ = false;
            return;
        }
        const auto work = std::move(queue.front());
        queue.pop_front();
        lock.unlock();
        work();
    }
    wake();
}

} // namespace glow
