#include "support/expect.hpp"
#include "support/live.hpp"
#include "support/suite.hpp"

#include <QDirIterator>
#include <QJsonDocument>
#include <QRegularExpression>

namespace {

using testing::Client;
using testing::LiveShow;

QJsonValue parsed(const QByteArray& text) { return QJsonDocument::fromJson("[" + text + "]")[0]; }

/// A home as a release left it.
struct OldHome : testing::Home {
    explicit OldHome(const QString& release = "v1") {
        const QDir frozen(testing::sourcePath("tests/frozen/" + release + "/home"));
        for (QDirIterator files(frozen.path(), QDir::Files | QDir::Hidden, QDirIterator::Subdirectories);
             files.hasNext();) {
            const QString name = frozen.relativeFilePath(files.next());
            write(placeOf(name), read(files.filePath())
                                     .replace("@HOME@/data", "@HOME@/.local/share")
                                     .replace("@HOME@", path().toUtf8()));
        }
        environment.insert("PULSE_SERVER", "unix:" + path("no-sound"));
    }

    static QString placeOf(const QString& name) {
        const QMap<QString, QString> folders{
            {"config", ".config/"}, {"data", ".local/share/"}, {"state", ".local/state/"}};
        return folders[name.section('/', 0, 0)] + name.section('/', 1);
    }

    QJsonValue stored(const QString& name) const { return parsed(read(".local/state/idleglow/" + name)); }
};

/// Whether all that is in `old` is in `now`, which may have more fields.
bool holds(const QJsonValue& now, const QJsonValue& old) {
    if (old.isObject()) {
        return std::ranges::all_of(old.toObject().keys(), [&](const QString& key) {
            return key == "format" || holds(now[key], old[key]);
        });
    }
    if (old.isArray()) {
        const QJsonArray a = now.toArray();
        const QJsonArray b = old.toArray();
        return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                          [](const QJsonValue& x, const QJsonValue& y) { return holds(x, y); });
    }
    return now == old;
}

} // namespace

#define VERIFY_HOLDS(now, old) \
    QVERIFY2(holds(now, old), QJsonDocument(QJsonArray{now}).toJson(QJsonDocument::Compact).constData())

class OldFiles : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theLastShowResumesWithItsDevicesAndRules() {
        const OldHome home;
        const QJsonValue last = home.stored("last-run.json");
        const QJsonValue rules = home.stored("schedule-run.json");
        LiveShow show(home, {"--headless"});
        Client phone(show.port(), "frozen-phone-token-frozen-phone-token-000000");
        QCOMPARE(phone.hello["role"], "owner");
        QCOMPARE(Client(show.port(), "frozen-owner-token-frozen-owner-token-000000").hello["role"], "owner");
        QCOMPARE(Client(show.port(), "frozen-guest-token-frozen-guest-token-000000").hello["role"], "guest");
        const QJsonValue state = phone.call("state.get").result;
        VERIFY_HOLDS(
            state,
            parsed(
                R"({"effect": "doom-fire", "brightness": 0.7, "flash_limit": true, "params": {"palette": "gas"}})"));
        VERIFY_HOLDS(state["follows"], last["follows"]["doom-fire"]);
        QCOMPARE(phone.call("effect.select", {{"id", "bouncy-ball"}})["params"]["count"], 7);
        const QJsonValue schedule = phone.call("schedule.get").result;
        VERIFY_HOLDS(schedule, rules);
        QCOMPARE(show.log(), "");
    }

    void presetsPlaylistsAndShadersLoadWhole() {
        const OldHome home;
        const auto data = [&](const QString& name) {
            return parsed(home.read(".local/share/idleglow/" + name)).toObject();
        };
        LiveShow show(home, {"--headless", "--plugin-dir", testing::buildPath("tests/frozen/v1")});
        Client owner(show);
        for (const QString file : {"Pilot light", "Every type"}) {
            QJsonObject preset = data("presets/" + file + ".json");
            const QJsonValue state = owner.call("presets.load", {{"name", preset.take("name")}}).result;
            VERIFY_HOLDS(state, preset);
        }
        QMap<QString, QJsonValue> playlists;
        for (const QJsonValue each : owner.call("playlists.list").result.toArray()) {
            playlists[each["name"].toString()] = each;
        }
        VERIFY_HOLDS(playlists["Evening"], data("playlists/Evening.json"));
        QCOMPARE(playlists["lobby"]["items"][1]["duration"], 600);
        QCOMPARE(owner.call("effect.select", {{"id", "deep-sea-fs"}})["params"]["depth"], 1);
        QCOMPARE(show.log().remove(QRegularExpression("idleglow: gl effects run on the CPU.*\n")), "");
    }

    void aKioskResumes() {
        OldHome home;
        home.environment.insert(
            "TZ", QDateTime::currentDateTimeUtc().time().hour() < 12 ? "EAST-6" : "UTC0"); // not its 03:00
        const QJsonValue rules = home.stored("schedule-kiosk.json");
        const LiveShow show(home, {"--kiosk", "--headless"});
        Client owner(show);
        QCOMPARE(owner.call("state.get")["playlist"]["name"], "Evening");
        QCOMPARE(owner.call("audio.get")["source"], "mic");
        const QJsonValue schedule = owner.call("schedule.get").result;
        VERIFY_HOLDS(schedule, rules);
        QCOMPARE(schedule["configured"].toArray().size(), 2);
    }

    void aDisplayThatWasLeftOffIsWoken() {
        const OldHome home;
        const LiveShow show(home, {"--headless", "--power-on-command", "touch woken"});
        QVERIFY(testing::eventually([&] { return QFile::exists(home.path("woken")); }));
    }

    void theSaverKeepsItsLookAndCanBeUndone() {
        OldHome home;
        const testing::XServer display(160, 120);
        display.offerTo(home);
        const LiveShow saver(home, {"saver"});
        const QJsonValue state = Client(saver).call("state.get").result;
        VERIFY_HOLDS(state,
                     parsed(R"({"effect": "bouncy-ball", "brightness": 0.5, "params": {"count": 9}})"));
        home.write(".xscreensaver", "mode:\t\tone\n");
        QCOMPARE(home.run({"saver", "disable"}).status, 0);
        QCOMPARE(home.read(".xscreensaver"), "mode:\t\tblank\n");
    }

    void aKioskResumesWithItsScenesOutputsAndBindings() {
        OldHome home("v2");
        const testing::XServer display(480, 120);
        display.offerTo(home);
        home.execute("xrandr", {"--setmonitor", "HDMI-1", "160/50x120/50+0+0", "screen"});
        home.execute("xrandr", {"--setmonitor", "HDMI-2", "160/50x120/50+160+0", "none"});
        home.execute("xrandr", {"--setmonitor", "DP-1", "160/50x120/50+320+0", "none"});
        home.environment.insert(
            "TZ", QDateTime::currentDateTimeUtc().time().hour() < 12 ? "UTC0" : "WEST+12"); // not its 20:00
        const auto data = [&](const QString& name) {
            return parsed(home.read(".local/share/idleglow/" + name));
        };
        const QJsonValue last = home.stored("last-kiosk.json");
        const QJsonValue rules = home.stored("schedule-kiosk.json");
        const LiveShow show(home, {"--kiosk", "--fps", "5"});
        Client owner(show);
        const auto answer = [&](const char* method) { return owner.call(method).result; };
        VERIFY_HOLDS(answer("scene.get")["layers"], last["layers"]);
        VERIFY_HOLDS(answer("schedule.get"), rules);
        VERIFY_HOLDS(answer("favourites.list"), data("favourites.json")["favourites"]);
        VERIFY_HOLDS(answer("controllers.get")["bindings"][0],
                     parsed(R"({"signal": "midi.1.cc.7", "target": {"name": "wind"}})"));
        VERIFY_HOLDS(answer("guests.list"), parsed(R"({"corner": "bottom-right", "rights": ["names"]})"));
        QCOMPARE(answer("tempo.get")["screen_delay"], 80);
        QCOMPARE(answer("stores.list"), QJsonArray{"tennis"});
        QVERIFY(testing::eventually([&] {
            return owner.call("state.get", {{"output", "stage"}})["params"]["count"] == 5;
        }));
        QVERIFY(testing::eventually([&] {
            return owner.call("state.get", {{"output", "door"}})["effect"] == "ig-clock";
        }));

        QCOMPARE(owner.call("effect.select", {{"id", "Trip"}}).error, 0);
        QCOMPARE(owner.call("scenes.load", {{"name", "Bar"}}).error, 0);
        VERIFY_HOLDS(answer("scene.get")["layers"], data("scenes/Bar.json")["layers"]);
        QCOMPARE(owner.call("playlist.play", {{"name", "Old"}})["playlist"]["name"], "Night");
        for (const QJsonValue each : answer("playlists.list").toArray()) {
            if (each["name"] == "Night") {
                VERIFY_HOLDS(each, data("playlists/Night.json"));
            }
        }
    }

    void theWallpaperKeepsItsSceneAndCanBeUndone() {
        OldHome home("v2");
        const testing::XServer display(160, 120);
        display.offerTo(home);
        {
            const LiveShow wallpaper(home, {"wallpaper"});
            VERIFY_HOLDS(Client(wallpaper).call("scene.get")["layers"],
                         home.stored("wallpaper.json")["layers"]);
        }
        QCOMPARE(home.run({"wallpaper", "disable"}).status, 0);
        QVERIFY(!QFile::exists(home.path(".config/autostart/idleglow-wallpaper.desktop")));
    }
};

IDLEGLOW_SUITE(OldFiles)
#include "files_test.moc"
