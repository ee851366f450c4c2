#include "library/mqtt_settings.hpp"

#include "library/settings.hpp"

namespace glow {

std::vector<SettingKey> mqttKeys() {
    return {{"url", "URL", SettingKey::mqtt, "The broker",
             [](Settings& s, const std::string& v, const Path&) { s.mqtt.url = v; }}};
}

} // namespace glow
