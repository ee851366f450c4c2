// A connection to an MQTT broker that reconnects by itself, on its own thread so that nothing waits for it.
#pragma once

#include "base/failure.hpp"
#include "host/mailbox.hpp"
#include "transports/mqtt/broker_plan.hpp"

#include <memory>

namespace glow {

class BrokerLink {
public:
    /// These are called from the event loop, and must not destroy the link.
    struct Listener {
        /// Empty once it is connected and subscribed, and the reason each time that it fails or is cut off.
        Done status;
        std::function<void(const BrokerMessage&)> received;
    };

    /// Throws if the settings do not fit together.
    BrokerLink(BrokerPlan plan, Listener listener);
    /// Unless disconnect() was called, this gives a connected broker a moment to take what was published.
    ~BrokerLink();

    /// It is dropped while there is no connection, or while the broker is megabytes behind. A retained one
    /// is never dropped for that, and replaces any that waits for the same topic.
    void publish(BrokerMessage message);
    /// Sends what was published and disconnects, in the background.
    void disconnect();

private:
    struct Shared;

    Mailbox mainThread_;
    std::shared_ptr<Shared> shared_;
};

/// The delay before the next attempt, after this many have failed in a row. `chance`, from 0 to 1, adds
/// jitter so that a fleet does not reconnect all at once.
std::chrono::milliseconds brokerBackOff(int failures, double chance);

/// Twelve random hexadecimal digits.
std::string randomTag();

} // namespace glow
