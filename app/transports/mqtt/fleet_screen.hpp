// The show as one screen of a fleet: it takes the broker's commands, and keeps its state and health there.
#pragma once

#include "transports/mqtt/broker_commands.hpp"
#include "transports/mqtt/broker_link.hpp"
#include "transports/mqtt/home_assistant.hpp"

#include <QTimer>

namespace glow {

class FleetScreen {
public:
    /// `settings` has a broker and a name. `notifier` is the source of the protocol's notifications.
    /// Throws if the settings do not fit together.
    FleetScreen(const MqttSettings& settings, const CommandTable& table, const AppContext& app,
                CommandSink& notifier);
    ~FleetScreen();

    const MqttSettings& settings() const { return settings_; }
    /// Disconnects without waiting, and clears the topics that a screen with these settings will not
    /// replace.
    void giveWayTo(const MqttSettings& next);

private:
    using Clock = std::chrono::steady_clock;

    std::string topic(const std::string& leaf) const;
    std::string discoveryStatusTopic() const { return settings_.discoveryPrefix + "/status"; }
    BrokerPlan plan() const;
    Json identity(const char* status) const;

    void statusChanged(const Outcome& outcome);
    void take(const BrokerMessage& message);
    void takeHealth(const std::string& payload);
    void publishSoon();
    void publish();
    void retain(const std::string& where, const std::string& payload);

    MqttSettings settings_;
    const AppContext& app_;
    std::string run_ = randomTag(); ///< tells this process's health from that of another with its name
    Clock::time_point started_ = Clock::now();
    std::optional<Clock::time_point> duplicateSeenAt_;
    std::string problem_; ///< as last logged
    bool connected_ = false;
    bool healthDue_ = true;
    bool discoveryDue_ = true;
    bool left_ = false;
    Retained retained_; ///< on this connection
    std::shared_ptr<BrokerCommands> commands_;
    QTimer soon_;
    QTimer heartbeat_;
    Subscription changes_;
    BrokerLink link_;
};

} // namespace glow
