// One connection, on libmosquitto. It speaks MQTT 3.1.1 with a clean session, so the broker keeps no
// commands for a screen that is away.
#pragma once

#include "transports/mqtt/broker_plan.hpp"

#include <chrono>
#include <functional>
#include <memory>

struct mosquitto;

namespace glow {

/// For one thread. Whatever goes wrong is thrown, and ends the session.
class MosquittoSession {
public:
    /// Blocks for as long as name look-up and TCP take. `plan` must outlive it.
    MosquittoSession(const BrokerPlan& plan, std::function<void(BrokerMessage)> received);

    /// Waits, a second at most, for the broker or for `wake` to be readable, and does what there is to do.
    void turn(int wake);
    /// Logged in and subscribed.
    bool ready() const { return subscribed_ == plan_.subscriptions.size(); }
    /// Whether the socket has yet to take what was published.
    bool congested() const;
    void publish(const BrokerMessage& message);
    /// Disconnects without the will, if the broker confirms within `timeout` that it has all that was sent.
    void leave(std::chrono::milliseconds timeout);

private:
    using Clock = std::chrono::steady_clock;

    void listen();
    void identify();
    void secure();
    void subscribeNext();
    void step(int wake, std::chrono::milliseconds wait);
    void expect(int result) const;

    const BrokerPlan& plan_;
    std::function<void(BrokerMessage)> received_;
    std::string problem_; ///< the first cause that the library or the broker gave
    std::size_t subscribed_ = 0;
    bool unsubscribed_ = false;
    Clock::time_point readyBy_;
    std::unique_ptr<mosquitto, void (*)(mosquitto*)> client_;
};

} // namespace glow
