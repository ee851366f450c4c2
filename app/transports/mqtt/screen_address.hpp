// Everything that one screen keeps on a broker.
#pragma once

#include "store/mqtt_settings.hpp"

namespace glow {

struct ScreenAddress {
    static ScreenAddress of(const MqttSettings& settings);

    /// Its id in Home Assistant.
    std::string device() const;
    /// Of the entity for "power", "effect", "preset" or "scene".
    std::string discoveryTopic(const std::string& control) const;
    /// Its health, by which it is known, is the last.
    std::vector<std::string> retainedTopics() const;

    std::string prefix;
    std::string name;
    std::string discoveryPrefix; ///< empty if it is not announced
};

} // namespace glow
