#include "transports/mqtt/fleet_screen.hpp"

#include "base/json_fields.hpp"
#include "base/text.hpp"
#include "server/limits.hpp"
#include "transports/mqtt/topics.hpp"

#include <cmath>

namespace glow {
namespace {

constexpr std::chrono::milliseconds publishingGap{200};
constexpr std::chrono::seconds firstHeartbeat{3}; // by when there is a frame rate to tell
constexpr std::chrono::seconds heartbeatGap{30};

} // namespace

FleetScreen::FleetScreen(const MqttSettings& settings, const CommandTable& table, const AppContext& app,
                         CommandSink& notifier)
    : settings_(settings), app_(app),
      commands_(std::make_shared<BrokerCommands>(table, settings.owner ? Role::owner : Role::guest,
                                                 [this](const std::string& response) {
                                                     link_.publish({topic("reply"), response});
                                                 })),
      link_(plan(), {[this](const Outcome& outcome) { statusChanged(outcome); },
                     [this](const BrokerMessage& message) { take(message); }}) {
    changes_ = notifier.notifications.add([this](const std::string& name, const Json&) {
        if (name == "effects.changed" || name == "presets.changed" || name == "scenes.changed") {
            discoveryDue_ = true;
        }
        publishSoon();
    });
    soon_.setSingleShot(true);
    soon_.callOnTimeout([this] { publish(); });
    heartbeat_.callOnTimeout([this] {
        heartbeat_.setInterval(heartbeatGap);
        if (duplicateSeenAt_ && Clock::now() - *duplicateSeenAt_ > 3 * heartbeatGap) {
            duplicateSeenAt_.reset();
        }
        healthDue_ = discoveryDue_ = true;
        publishSoon();
    });
}

FleetScreen::~FleetScreen() { // NOLINT(bugprone-exception-escape): the JSON is of a fixed shape
    if (!left_) {
        retain(topic("health"), dumpJson(identity("offline")));
    }
}

void FleetScreen::giveWayTo(const MqttSettings& next) {
    // A briefly broken config must not remove the device, and another screen of the same name still needs
    // the topics.
    const bool clears = !next.host.empty() && !duplicateSeenAt_;
    const bool renamed = next.name != settings_.name || next.prefix != settings_.prefix;
    const bool hidden = !next.discovery || next.discoveryPrefix != settings_.discoveryPrefix;
    retain(topic("health"), dumpJson(identity("offline")));
    for (const auto& entry : retained_) {
        if (clears && (renamed || (hidden && !entry.first.starts_with(topic(""))))) {
            link_.publish({entry.first, "", true});
        }
    }
    link_.disconnect();
    left_ = true;
}

std::string FleetScreen::topic(const std::string& leaf) const {
    return screenTopic(settings_.prefix, settings_.name, leaf);
}

BrokerPlan FleetScreen::plan() const {
    // The id is this run's own, or two screens of one name would cut each other off for ever.
    BrokerPlan plan{settings_,
                    "idleglow-" + settings_.name + "-" + run_,
                    {topic("health")},
                    server::limits::messageBytes,
                    BrokerMessage{topic("health"), dumpJson(identity("offline")), true}};
    std::set<std::string> groups(settings_.groups.begin(), settings_.groups.end());
    groups.insert(everyScreen);
    for (const char* leaf : {"command", "+/set"}) {
        plan.subscriptions.push_back(topic(leaf));
        for (const std::string& group : groups) {
            plan.subscriptions.push_back(groupTopic(settings_.prefix, group, leaf));
        }
    }
    if (settings_.discovery) {
        plan.subscriptions.push_back(discoveryStatusTopic());
    }
    return plan;
}

Json FleetScreen::identity(const char* status) const {
    return {{"status", status},
            {"groups", settings_.groups},
            {"role", settings_.owner ? "owner" : "guest"},
            {"version", IDLEGLOW_VERSION},
            {"run", run_}};
}

void FleetScreen::statusChanged(const Outcome& outcome) {
    connected_ = !outcome;
    retained_.clear();
    if (outcome) {
        heartbeat_.stop();
        if (std::exchange(problem_, outcome->what()) != outcome->what()) {
            logLine(problem_ + "\nidleglow: the show goes on, and keeps trying");
        }
        return;
    }
    problem_.clear();
    logLine("connected to the broker " + settings_.url() + " as the screen " + inQuotes(settings_.name));
    healthDue_ = discoveryDue_ = true;
    heartbeat_.start(firstHeartbeat);
    publish();
}

void FleetScreen::take(const BrokerMessage& message) {
    if (message.topic == discoveryStatusTopic()) {
        if (message.payload == "online" && !message.retained) {
            retained_.clear();
            healthDue_ = discoveryDue_ = true;
            publishSoon();
        }
    } else if (message.topic != topic("health")) {
        commands_->take(TopicEnd(settings_.prefix, message.topic).leaf, message);
    } else if (!message.retained) {
        takeHealth(message.payload);
    }
}

void FleetScreen::takeHealth(const std::string& payload) {
    Json health;
    try {
        health = parseJson(payload);
    } catch (const Failure&) { // it has been cleared, or overwritten
        health = Json::object();
    }
    if (!health.is_object() || fieldOf(health, "status") != "online") {
        // Another screen of this name has left, or the will of an earlier connection has come late.
        duplicateSeenAt_.reset();
        retained_.clear();
        discoveryDue_ = true;
    } else if (fieldOf(health, "run") == run_ || std::exchange(duplicateSeenAt_, Clock::now())) {
        return;
    } else {
        logLine("another screen on the broker is also called " + inQuotes(settings_.name) +
                "; give each its own name under [mqtt] in its config");
    }
    healthDue_ = true;
    publishSoon();
}

void FleetScreen::publishSoon() {
    if (connected_ && !soon_.isActive()) {
        soon_.start(publishingGap);
    }
}

void FleetScreen::publish() {
    if (std::exchange(discoveryDue_, false) && settings_.discovery) {
        for (const auto& [where, payload] : discoveryMessages(app_, settings_)) {
            retain(where, payload);
        }
    }
    retain(topic("state"), dumpJson(app_.state()));
    for (const auto& [control, value] : controlValues(app_)) {
        retain(topic(control), value);
    }
    if (std::exchange(healthDue_, false)) {
        Json health = identity("online");
        health.update({{"fps", std::round(app_.output.framesPerSecond() * 10) / 10},
                       {"restarts", app_.output.scene.restarts()},
                       {"uptime", std::chrono::floor<std::chrono::seconds>(Clock::now() - started_).count()},
                       {"duplicate", duplicateSeenAt_.has_value()}});
        retain(topic("health"), dumpJson(health));
    }
}

void FleetScreen::retain(const std::string& where, const std::string& payload) {
    if (std::exchange(retained_[where], payload) != payload) {
        link_.publish({where, payload, true});
    }
}

} // namespace glow
