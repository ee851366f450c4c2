#include "transports/mqtt/screen_address.hpp"

#include "transports/mqtt/topics.hpp"

#include <algorithm>

namespace glow {

ScreenAddress ScreenAddress::of(const MqttSettings& settings) {
    return {settings.prefix, settings.name, settings.discovery ? settings.discoveryPrefix : ""};
}

std::string ScreenAddress::device() const {
    std::string id = prefix + "_" + name;
    std::ranges::replace(id, '/', '_');
    return id;
}

std::string ScreenAddress::discoveryTopic(const std::string& control) const {
    return discoveryPrefix + (control == "power" ? "/light/" : "/select/") + device() + "/" + control +
           "/config";
}

std::vector<std::string> ScreenAddress::retainedTopics() const {
    std::vector<std::string> topics;
    if (!discoveryPrefix.empty()) {
        topics = {discoveryTopic("power"), discoveryTopic("effect"), discoveryTopic("preset"),
                  discoveryTopic("scene")};
    }
    for (const char* leaf : {"power", "brightness", "effect", "preset", "scene", "state", "health"}) {
        topics.push_back(screenTopic(prefix, name, leaf));
    }
    return topics;
}

} // namespace glow
