#include "transports/mqtt/broker_link.hpp"

#include "base/posix_handles.hpp"
#include "transports/mqtt/mosquitto_session.hpp"

#include <QRandomGenerator>

#include <cmath>
#include <condition_variable>
#include <deque>
#include <sys/eventfd.h>
#include <thread>

namespace glow {
namespace {

constexpr std::size_t mostQueuedBytes = std::size_t{8} << 20;
constexpr std::chrono::milliseconds disconnectTimeout{500};
constexpr std::chrono::seconds steadyConnection{10};

std::size_t queuedBytes(const BrokerMessage& message) {
    constexpr std::size_t overhead = 512;
    return overhead + message.topic.size() + message.payload.size();
}

} // namespace

/// What the two threads share. The thread may outlive the link, since a name look-up cannot be interrupted.
struct BrokerLink::Shared {
    enum class State { idle, connecting, loggingIn, connected, ended };

    void run() {
        int failures = 0;
        while (enter(State::connecting)) {
            const auto began = std::chrono::steady_clock::now();
            try {
                runSession();
            } catch (const std::exception& error) {
                const bool was = state == State::connected;
                failures =
                    was && std::chrono::steady_clock::now() - began > steadyConnection ? 1 : failures + 1;
                enter(State::idle);
                report((was ? "lost the broker " : "cannot connect to the broker ") + plan.settings.url() +
                       ": " + error.what());
            }
            std::unique_lock lock(mutex);
            changed.wait_for(lock, brokerBackOff(failures, QRandomGenerator::global()->generateDouble()),
                             [this] { return owner == nullptr; });
        }
        enter(State::ended);
    }

    /// Returns only after disconnect().
    void runSession() {
        MosquittoSession session(plan, [this](BrokerMessage message) { deliver(std::move(message)); });
        while (!session.ready() && enter(State::loggingIn)) {
            turn(session);
        }
        if (!session.ready()) {
            return;
        }
        enter(State::connected);
        report({});
        for (bool wanted = true; wanted;) {
            turn(session);
            wanted = enter(State::connected);
            while (!(wanted && session.congested()) && sendOne(session)) {
            }
        }
        session.leave(disconnectTimeout);
    }

    void turn(MosquittoSession& session) const {
        session.turn(wake.get());
        eventfd_t ignored = 0;
        eventfd_read(wake.get(), &ignored);
    }

    bool sendOne(MosquittoSession& session) {
        std::unique_lock lock(mutex);
        if (outbox.empty()) {
            return false;
        }
        const BrokerMessage message = std::move(outbox.front());
        outbox.pop_front();
        outboxBytes -= queuedBytes(message);
        lock.unlock();
        session.publish(message);
        return true;
    }

    /// Returns whether the link is still wanted.
    bool enter(State next) {
        const std::lock_guard lock(mutex);
        state = next;
        if (next != State::connected) {
            outbox.clear();
            outboxBytes = 0;
        }
        changed.notify_all();
        return owner != nullptr;
    }

    /// Text crosses rather than a Failure, whose copies share memory in a way that ThreadSanitizer cannot
    /// follow.
    void report(const std::string& problem) {
        const std::lock_guard lock(mutex);
        post([this, problem] { listener.status(problem.empty() ? Outcome() : Failure::system(problem)); });
    }

    void deliver(BrokerMessage message) {
        const std::lock_guard lock(mutex);
        if (inboxBytes < std::max(mostQueuedBytes, 8 * plan.mostBytes)) {
            inboxBytes += queuedBytes(message);
            post([this, message = std::move(message)] {
                listener.received(message);
                const std::lock_guard again(mutex);
                inboxBytes -= queuedBytes(message);
            });
        }
    }

    /// With the mutex held.
    void post(const std::function<void()>& event) const {
        if (owner != nullptr) {
            owner->post([this, event] {
                if (owner != nullptr) {
                    event();
                }
            });
        }
    }

    BrokerPlan plan;
    Listener listener;
    Mailbox* owner; ///< null after disconnect()
    FileHandle wake{eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)};
    std::mutex mutex;
    std::condition_variable changed;
    State state = State::idle;
    std::deque<BrokerMessage> outbox;
    std::size_t outboxBytes = 0;
    std::size_t inboxBytes = 0;
};

BrokerLink::BrokerLink(BrokerPlan plan, Listener listener)
    : shared_(new Shared{std::move(plan), std::move(listener), &mainThread_}) {
    shared_->plan.settings.check();
    std::thread([shared = shared_] { shared->run(); }).detach();
}

BrokerLink::~BrokerLink() {
    if (shared_->owner != nullptr) {
        disconnect();
        std::unique_lock lock(shared_->mutex);
        shared_->changed.wait_for(lock, disconnectTimeout * 1.5, [this] {
            return shared_->state == Shared::State::ended || shared_->state == Shared::State::connecting;
        });
    }
}

void BrokerLink::publish(BrokerMessage message) {
    const std::lock_guard lock(shared_->mutex);
    if (shared_->state != Shared::State::connected ||
        (!message.retained && shared_->outboxBytes > mostQueuedBytes)) {
        return;
    }
    shared_->outboxBytes += queuedBytes(message);
    const auto earlier = std::ranges::find(shared_->outbox, message.topic, &BrokerMessage::topic);
    if (message.retained && earlier != shared_->outbox.end()) {
        shared_->outboxBytes -= queuedBytes(std::exchange(*earlier, std::move(message)));
    } else {
        shared_->outbox.push_back(std::move(message));
    }
    eventfd_write(shared_->wake.get(), 1);
}

void BrokerLink::disconnect() {
    const std::lock_guard lock(shared_->mutex);
    shared_->owner = nullptr;
    shared_->changed.notify_all();
    eventfd_write(shared_->wake.get(), 1);
}

std::chrono::milliseconds brokerBackOff(int failures, double chance) {
    const double most = std::min(500 * std::pow(2.0, failures), 30'000.0);
    return std::chrono::milliseconds(std::lround(most * (1 + chance) / 2));
}

std::string randomTag() {
    return QByteArray::number(QRandomGenerator::system()->generate64() | 1ULL << 63, 16)
        .right(12)
        .toStdString();
}

} // namespace glow
