#include "transports/mqtt/fleet.hpp"

#include "base/json_fields.hpp"
#include "base/text.hpp"
#include "transports/mqtt/topics.hpp"

namespace glow {
namespace {

/// MQTT marks no end to the retained messages.
constexpr std::chrono::milliseconds retainedLull{200};

BrokerPlan planToControl(const MqttSettings& settings) {
    constexpr std::size_t largestReply = std::size_t{32} << 20;
    const auto ofAll = [&](const char* leaf) { return screenTopic(settings.prefix, "+", leaf); };
    return {
        settings, "idleglow-" + randomTag(), {ofAll("health"), ofAll("state"), ofAll("reply")}, largestReply};
}

/// Anyone may have published it.
Json objectIn(const BrokerMessage& message) {
    try {
        Json json = parseJson(message.payload);
        return json.is_object() ? json : Json::object();
    } catch (const Failure&) {
        return Json::object();
    }
}

Outcome errorIn(const Json& response) {
    const Json& error = fieldOf(response, "error");
    if (!error.is_object()) {
        return std::nullopt;
    }
    const Json& code = fieldOf(error, "code");
    const Json& message = fieldOf(error, "message");
    return Failure::fromCode(code.is_number_integer() ? code.get<int>() : 0,
                             message.is_string() ? message.get<std::string>() : dumpJson(error));
}

} // namespace

bool Fleet::Screen::online() const { return fieldOf(health, "status") == "online"; }

bool Fleet::Screen::isIn(const std::string& group) const {
    const Json& groups = fieldOf(health, "groups");
    return group == everyScreen || std::find(groups.begin(), groups.end(), group) != groups.end();
}

Fleet::Fleet(const MqttSettings& settings, std::chrono::milliseconds timeout, Done gathered)
    : prefix_(settings.prefix), timeout_(timeout), gathered_(std::move(gathered)),
      link_(planToControl(settings), {[this](const Outcome& outcome) {
                                          if (outcome) {
                                              finishGathering(outcome);
                                          } else {
                                              quiet_.start(retainedLull);
                                          }
                                      },
                                      [this](const BrokerMessage& message) { take(message); }}) {
    quiet_.setSingleShot(true);
    quiet_.callOnTimeout([this] { finishGathering({}); });
    QTimer::singleShot(timeout, &quiet_, [this, url = settings.url()] {
        if (!quiet_.isActive()) {
            finishGathering(Failure::system("the broker " + url + " does not answer"));
        }
    });
}

void Fleet::finishGathering(const Outcome& outcome) {
    if (const Done gathered = std::exchange(gathered_, {})) {
        gathered(outcome);
    }
}

std::map<std::string, Fleet::Screen> Fleet::screensIn(const std::string& group) const {
    auto chosen = screens_;
    std::erase_if(chosen, [&](const auto& entry) {
        return !entry.second.health.contains("status") || (entry.first != group && !entry.second.isIn(group));
    });
    return chosen;
}

void Fleet::call(const std::string& screen, const std::string& method, const Json& params,
                 std::function<void(const Reply&)> replied) {
    const std::string id = randomTag();
    waiting_[screen + "/" + id] = std::move(replied);
    Json request{{"jsonrpc", "2.0"}, {"id", id}, {"method", method}};
    if (!params.is_null()) {
        request["params"] = params;
    }
    link_.publish({screenTopic(prefix_, screen, "command"), dumpJson(request)});
    QTimer::singleShot(timeout_, &quiet_, [this, key = screen + "/" + id] {
        const double seconds = std::chrono::duration<double>(timeout_).count();
        settle(key, {{}, Failure::system("no answer in " + formatNumber(seconds) + " s"), true});
    });
}

void Fleet::askAfter(const std::string& screen, std::function<void(bool answered)> known) {
    call(screen, "state.get", {}, [known = std::move(known)](const Reply& reply) { known(!reply.silent); });
}

// A broker drops a forbidden message without an error, so we wait to receive the cleared health ourselves.
void Fleet::forget(const ScreenAddress& address, Done done) {
    const std::string health = screenTopic(prefix_, address.name, "health");
    waiting_[health] = [done = std::move(done)](const Reply& reply) { done(reply.outcome); };
    for (const std::string& topic : address.retainedTopics()) {
        link_.publish({topic, "", true});
    }
    QTimer::singleShot(timeout_, &quiet_, [this, health] {
        settle(health, {{},
                        Failure::system("the broker did not clear " + health +
                                        "; check that its access list lets this login write there")});
    });
}

void Fleet::take(const BrokerMessage& message) {
    const TopicEnd end(prefix_, message.topic);
    const Json json = objectIn(message);
    if (end.leaf != "reply") {
        (end.leaf == "health" ? screens_[end.name].health : screens_[end.name].state) = json;
        if (message.payload.empty()) {
            settle(message.topic, {});
        }
    } else if (const Json& id = fieldOf(json, "id"); id.is_string()) {
        settle(end.name + "/" + id.get<std::string>(), {fieldOf(json, "result"), errorIn(json)});
    }
    if (message.retained && quiet_.isActive()) {
        quiet_.start();
    }
}

void Fleet::settle(const std::string& id, const Reply& reply) {
    if (const auto entry = waiting_.extract(id)) {
        entry.mapped()(reply);
    }
}

} // namespace glow
