#include "control/inbox.hpp"

#include <chrono>

namespace glow {
namespace {

constexpr std::chrono::milliseconds inboxTurn{2};

} // namespace

void Inbox::post(Standing whose, std::function<void()> work) {
    const std::scoped_lock lock(mutex_);
    queues_[whose].push_back(std::move(work));
    if (!std::exchange(awake_, true)) {
        wake();
    }
}

void Inbox::open() { wake(); }

void Inbox::wake() {
    mainThread_.post([this] { drain(); });
}

void Inbox::drain() {
    const auto until = std::chrono::steady_clock::now() + inboxTurn;
    while (std::chrono::steady_clock::now() < until) {
        std::unique_lock lock(mutex_);
        const bool strangersTurn = queues_[Standing::guest].empty() || servedLast_ != Standing::stranger;
        servedLast_ = !queues_[Standing::owner].empty()                       ? Standing::owner
                      : strangersTurn && !queues_[Standing::stranger].empty() ? Standing::stranger
                                                                              : Standing::guest;
        auto& queue = queues_[servedLast_];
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
