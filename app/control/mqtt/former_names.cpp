#include "control/mqtt/former_names.hpp"

#include "model/json_fields.hpp"
#include "model/text.hpp"

namespace glow {
namespace {

constexpr int formerNamesFormat = 1;
constexpr std::size_t mostFormerNames = 8;
constexpr std::chrono::seconds toAnswerToName{5};
/// After a power cut, a will puts the old health back as late as one and a half keep-alives on.
constexpr std::chrono::seconds afterLateWill{60};

/// A wildcard in a topic would have the connection dropped each time that it was published.
std::string topicField(const Json& entry, const char* field, const Path& file) {
    std::string text = entry.at(field);
    try {
        std::ranges::for_each(splitAt(text, '/'), fleetName);
    } catch (const Failure& failure) {
        throw Failure::invalid(file.string() + ": " + field + " " + failure.what());
    }
    return text;
}

} // namespace

FormerNames::FormerNames(MqttSettings settings, std::string run, Path file)
    : settings_(std::move(settings)), run_(std::move(run)), path_(std::move(file)),
      file_(path_, formerNamesFormat) {
    again_.setSingleShot(true);
    again_.callOnTimeout([this] { visitAll(true); });
}

void FormerNames::clear(BrokerLink& link) {
    load();
    const ScreenAddress now = ScreenAddress::of(settings_);
    const auto isHere = [&](const Entry& entry) {
        return entry.address.name == now.name && entry.address.prefix == now.prefix;
    };
    for (const Entry& entry : former_) {
        if (isHere(entry) && entry.address.discoveryPrefix != now.discoveryPrefix) {
            for (const std::string& topic : entry.address.discoveryTopics()) {
                link.publish({topic, "", true});
            }
        }
    }
    std::erase_if(former_, isHere);
    former_.resize(std::min(former_.size(), mostFormerNames));
    save();
    visitAll(false);
    again_.start(afterLateWill);
}

void FormerNames::load() {
    former_.clear();
    file_.load([this](const Json& stored) {
        std::vector<Entry> entries;
        for (const Json& entry : stored.at("names")) {
            const bool announced = !entry.at("discovery_prefix").get<std::string>().empty();
            entries.push_back({{topicField(entry, "prefix", path_), topicField(entry, "name", path_),
                                announced ? topicField(entry, "discovery_prefix", path_) : ""},
                               entry.at("run")});
        }
        former_ = entries;
    });
}

void FormerNames::save() {
    Json names = Json::array();
    const auto add = [&](const Entry& entry) {
        names.push_back({{"name", entry.address.name},
                         {"prefix", entry.address.prefix},
                         {"discovery_prefix", entry.address.discoveryPrefix},
                         {"run", entry.run}});
    };
    add({ScreenAddress::of(settings_), run_});
    std::ranges::for_each(former_, add);
    try {
        file_.save({{"names", names}});
    } catch (const Failure& failure) {
        logLine(std::string("cannot note this screen's name: ") + failure.what());
    }
}

void FormerNames::visitAll(bool lastTime) {
    visits_.clear();
    for (const Entry& entry : former_) {
        const auto settled = [this, lastTime, run = entry.run] {
            if (lastTime) {
                std::erase_if(former_, [&](const Entry& each) { return each.run == run; });
                save();
            }
        };
        MqttSettings then = settings_;
        then.prefix = entry.address.prefix;
        const auto gathered = [this, entry, settled, index = visits_.size()](const Outcome& outcome) {
            outcome ? visits_[index]->hangUp() : visit(*visits_[index], entry, settled);
        };
        visits_.emplace_back(new Fleet(then, toAnswerToName, gathered), [](Fleet* fleet) {
            fleet->hangUp(); // or the show would wait for the broker
            delete fleet;
        });
    }
}

void FormerNames::visit(Fleet& fleet, const Entry& entry, const std::function<void()>& settled) {
    const auto screen = fleet.screen(entry.address.name);
    const std::string name = "this screen's former name " + inQuotes(entry.address.name);
    const auto finish = [&fleet, settled, name](bool taken) {
        if (taken) {
            logLine("another screen has taken " + name + ", so its topics stay");
        }
        fleet.hangUp();
        settled();
    };
    if (!screen || fieldOf(screen->health, "run") != entry.run) {
        finish(screen.has_value());
        return;
    }
    ScreenAddress address = entry.address;
    if (address.discoveryTopics() == ScreenAddress::of(settings_).discoveryTopics()) {
        address.discoveryPrefix.clear(); // "a/b" and "a_b" make one device, which is now this screen's
    }
    fleet.askAfter(address.name, [&fleet, address, name, finish](bool answered) {
        if (answered) {
            finish(true);
            return;
        }
        fleet.forget(address, [name, finish](const Outcome& outcome) {
            logLine(outcome ? "cannot clear " + name + ": " + outcome->what()
                            : "cleared the topics of " + name);
            finish(false);
        });
    });
}

} // namespace glow
