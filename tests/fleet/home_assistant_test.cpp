#include "mosquitto.hpp"
#include "support/suite.hpp"

using namespace testing;

namespace {

constexpr const char* lightTopic = "homeassistant/light/idleglow_one/power/config";
constexpr const char* effectTopic = "homeassistant/select/idleglow_one/effect/config";
constexpr const char* presetTopic = "homeassistant/select/idleglow_one/preset/config";

/// As Home Assistant does, knowing nothing but the entity's discovery message.
bool operate(Broker& broker, const char* entity, const QByteArray& payload, const QString& aspect = {}) {
    const QJsonObject config = broker.lastObject(entity);
    const QString state = config[aspect + "state_topic"].toString();
    const qsizetype before = broker.heard(state).size();
    broker.publish(config[aspect + "command_topic"].toString(), payload);
    return eventually([&] { return broker.heard(state).mid(before).contains(payload); });
}

bool comesToOffer(Broker& broker, const char* entity, const QString& option, bool offered = true) {
    return eventually(
        [&] { return broker.lastObject(entity)["options"].toArray().contains(option) == offered; });
}

} // namespace

class HomeAssistant : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void controlsPowerBrightnessEffectAndPreset() {
        Broker broker;
        const Screen screen(mqttConfig(broker.url(), "one"));
        Client owner(screen.show);
        QVERIFY(broker.comesOnline("one"));
        const QJsonObject light = broker.lastObject(lightTopic);
        QCOMPARE(broker.lastObject(light["availability_topic"].toString())["status"], "online");
        QCOMPARE(light["device"], broker.lastObject(presetTopic).value("device"));

        QVERIFY(operate(broker, lightTopic, "OFF"));
        QCOMPARE(owner.call("state.get")["power"], false);
        QVERIFY(operate(broker, lightTopic, "ON"));
        QVERIFY(operate(broker, lightTopic, "40", "brightness_"));
        QCOMPARE(owner.call("state.get")["brightness"], 40 / light["brightness_scale"].toDouble());

        const QString name = "Late / \"caf\u00e9\" {{ 1 }}";
        const QString option = "test-card / " + name;
        owner.call("params.set", {{"values", QJsonObject{{"rows", 7}}}});
        owner.call("presets.save", {{"name", name}});
        QVERIFY(comesToOffer(broker, presetTopic, option));
        QVERIFY(broker.comesTo("idleglow/screen/one/preset", option.toUtf8()));

        QVERIFY(comesToOffer(broker, effectTopic, "test-card-2"));
        QVERIFY(operate(broker, effectTopic, "test-card-2"));
        QVERIFY(eventually([&] { return broker.last("idleglow/screen/one/preset") != option.toUtf8(); }));
        QVERIFY(operate(broker, presetTopic, option.toUtf8()));
        QCOMPARE(owner.call("state.get")["effect"], "test-card");
        owner.call("params.set", {{"values", QJsonObject{{"rows", 8}}}});
        QVERIFY(broker.comesTo("idleglow/screen/one/preset", "None"));
        owner.call("presets.delete", {{"name", name}});
        QVERIFY(comesToOffer(broker, presetTopic, option, false));
    }

    void hearsOfANewPluginAndEverythingAgainWhenItRestarts() {
        Broker broker;
        const Screen screen(mqttConfig(broker.url(), "one"));
        QVERIFY(broker.comesOnline("one"));
        QFile plugin(buildPath("tests/strobe/strobe.so"));
        QVERIFY(plugin.open(QIODevice::ReadOnly));
        screen.home.write(".local/share/idleglow/plugins/strobe.so", plugin.readAll());
        QVERIFY(comesToOffer(broker, effectTopic, "strobe"));

        QCOMPARE(broker.heard(lightTopic).size(), 1);
        broker.publish("homeassistant/status", "online");
        QVERIFY(eventually([&] { return broker.heard("idleglow/screen/one/power").size() == 2; }));
        QCOMPARE(broker.heard(lightTopic).size(), 2);
    }

    void losesTheDeviceWhenDiscoveryIsSwitchedOffOrTheScreenRenamed() {
        Broker broker;
        const Screen screen(mqttConfig(broker.url(), "one"));
        QVERIFY(broker.comesOnline("one"));
        screen.home.write(configPath, mqttConfig(broker.url(), "one", "discovery = false"));
        QVERIFY(broker.comesTo(lightTopic, ""));
        QVERIFY(eventually([&] { return broker.health("one")["role"] == "guest"; }));

        screen.home.write(configPath, mqttConfig(broker.url(), "two"));
        QVERIFY(broker.comesOnline("two"));
        QVERIFY(broker.comesTo("idleglow/screen/one/state", ""));
        QVERIFY(broker.comesTo("idleglow/screen/one/health", ""));
        QVERIFY(!broker.lastObject("homeassistant/light/idleglow_two/power/config").isEmpty());
    }
};

IDLEGLOW_SUITE(HomeAssistant)

#include "home_assistant_test.moc"
