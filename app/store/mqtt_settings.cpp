#include "store/mqtt_settings.hpp"

#include "base/text.hpp"
#include "store/folders.hpp"
#include "store/setting_values.hpp"
#include "store/settings.hpp"

#include <QUrl>

#include <algorithm>

namespace glow {
namespace {

constexpr std::size_t longestFleetName = 64;

bool isTopicLetter(char letter) {
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
           (letter >= '0' && letter <= '9') || letter == '-' || letter == '_';
}

bool isTopicLevel(const std::string& text) {
    return !text.empty() && text.size() <= longestFleetName && std::ranges::all_of(text, isTopicLetter);
}

std::string topicPrefix(const std::string& text) {
    if (text.empty() || text.size() > 200 || !std::ranges::all_of(splitAt(text, '/'), isTopicLevel)) {
        throw takes("names of letters, digits, '-' and '_', with a '/' between them", text);
    }
    return text;
}

void readBrokerUrl(MqttSettings& mqtt, const std::string& text) {
    if (text.find('@') != std::string::npos) { // and is not repeated, since it may hold a password
        throw Failure::invalid("takes no user name or password; give those as username and password");
    }
    const QUrl url(QString::fromStdString(text).trimmed(), QUrl::StrictMode);
    mqtt.tls = url.scheme() == u"mqtts";
    mqtt.host = url.host(QUrl::FullyEncoded).toStdString();
    mqtt.port = url.port(mqtt.tls ? 8883 : 1883);
    const bool plain = url.path().size() <= 1 && !url.hasQuery() && !url.hasFragment();
    const bool fits =
        url.isValid() && (mqtt.tls || url.scheme() == u"mqtt") && !mqtt.host.empty() && mqtt.port > 0;
    if (!text.empty() && !(fits && plain)) {
        throw takes("mqtt://HOST:PORT, or mqtts://HOST:PORT for TLS", text);
    }
}

} // namespace

std::string fleetName(const std::string& name) {
    if (!isTopicLevel(name)) {
        throw takes("up to 64 letters, digits, '-' and '_'", name);
    }
    return name;
}

std::string defaultScreenName(const std::string& hostName, const std::string& instance) {
    std::string host = lowerCase(hostName.substr(0, hostName.find('.')));
    std::ranges::replace_if(host, std::not_fn(isTopicLetter), '-');
    const std::string name = (host.empty() ? "screen" : host) + (instance.empty() ? "" : "-" + instance);
    return name.substr(name.size() - std::min(name.size(), longestFleetName));
}

std::string MqttSettings::url() const { return (tls ? "mqtts://" : "mqtt://") + hostAndPort(host, port); }

void MqttSettings::check() const {
    const auto refuse = [](bool wrong, const std::string& message) {
        if (wrong) {
            throw Failure::system("under [mqtt] in the config, " + message);
        }
    };
    refuse(!tls && !(caFile.empty() && certFile.empty()),
           "a certificate is given and url has no TLS; begin it with mqtts://");
    refuse(certFile.empty() != keyFile.empty(), "cert_file and key_file need each other");
    refuse(!password.empty() && !passwordFile.empty(), "give password or password_file, not both");
    refuse(username.empty() && !(password.empty() && passwordFile.empty()), "a password needs a username");
}

std::vector<SettingKey> mqttKeys() {
    using S = Settings&;
    using V = const std::string&;
    using B = const Path&;
    constexpr auto mqtt = SettingKey::mqtt;
    const auto file = [](const char* name, const char* help, Path MqttSettings::*field) {
        return SettingKey{name, "FILE", SettingKey::mqtt, help,
                          [field](S s, V v, B base) { s.mqtt.*field = resolvePath(v, base); }};
    };
    return {{"url", "URL", mqtt, "The broker", [](S s, V v, B) { readBrokerUrl(s.mqtt, v); }},
            {"username", "NAME", mqtt, "Who logs in", [](S s, V v, B) { s.mqtt.username = v; }},
            {"password", "TEXT", mqtt, "Their password", [](S s, V v, B) { s.mqtt.password = v; }},
            file("password-file", "A file whose first line is the password", &MqttSettings::passwordFile),
            file("ca-file", "The PEM certificates to trust, in place of the system's", &MqttSettings::caFile),
            file("cert-file", "A PEM client certificate", &MqttSettings::certFile),
            file("key-file", "Its PEM private key", &MqttSettings::keyFile),
            {"name", "NAME", mqtt, "This screen's name", [](S s, V v, B) { s.mqtt.name = fleetName(v); }},
            {"groups", "NAME", mqtt, "The groups that it is in",
             [](S s, V v, B) { s.mqtt.groups.push_back(fleetName(v)); }, true},
            {"role", "guest|owner", mqtt, "What the broker's messages may do",
             [](S s, V v, B) {
                 s.mqtt.owner = indexIn(v, {"guest", "owner"}) == 1;
             }},
            {"prefix", "TOPIC", mqtt, "What every topic begins with",
             [](S s, V v, B) { s.mqtt.prefix = topicPrefix(v); }},
            {"discovery", "", mqtt, "Announce the screen to Home Assistant",
             [](S s, V v, B) { s.mqtt.discovery = switchOf(v); }},
            {"discovery-prefix", "TOPIC", mqtt, "Where Home Assistant looks",
             [](S s, V v, B) { s.mqtt.discoveryPrefix = topicPrefix(v); }}};
}

} // namespace glow
