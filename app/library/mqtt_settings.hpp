// The config's [mqtt] section.
#pragma once

#include <string>
#include <vector>

namespace glow {

struct SettingKey;

struct MqttSettings {
    std::string url;
    bool operator==(const MqttSettings&) const = default;
};

/// Each has the scope `mqtt`, and no flag.
std::vector<SettingKey> mqttKeys();

} // namespace glow
