#include "support/program.hpp"
#include "support/suite.hpp"

#include <QJsonArray>
#include <QJsonDocument>
#include <QTest>

using namespace testing;

class Generators : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void eachStartsSomewhereNewForEachSeed_data() {
        QTest::addColumn<QJsonObject>("effect");
        for (const auto& each : QJsonDocument::fromJson(home_.run({"list", "--json"}).out).array()) {
            const QJsonObject effect = each.toObject();
            const QJsonArray tags = effect["tags"].toArray();
            if (effect["role"] == "generator" && !tags.contains("overlay") && !tags.contains("media")) {
                QTest::newRow(qPrintable(effect["id"].toString())) << effect;
            }
        }
    }

    void eachStartsSomewhereNewForEachSeed() {
        QFETCH(QJsonObject, effect);
        const QString id = effect["id"].toString();
        const QJsonArray presets = effect["presets"].toArray();
        QStringList flags{id,
                          "--size",
                          "160x90",
                          "--fps",
                          "2",
                          "--frames",
                          effect["tags"].toArray().contains("game") ? "12" : "3"};
        for (const auto& preset : presets) {
            flags += preset.toObject()["cover"] == true
                         ? QStringList{"--preset", preset.toObject()["name"].toString()}
                         : QStringList();
        }
        QVERIFY(!effect["tags"].toArray().isEmpty());
        if (id.startsWith("ig-") && !effect["tags"].toArray().contains("game")) {
            QVERIFY(presets.size() >= 3 && flags.contains("--preset"));
        }
        const QImage first = home_.render(flags + QStringList{"--seed", "1"}).image;
        QVERIFY(!first.isNull());
        QVERIFY(home_.render(flags + QStringList{"--seed", "1"}).image == first);
        const QImage other = home_.render(flags + QStringList{"--seed", "2"}).image;
        QVERIFY(!other.isNull() && other != first);
    }

private:
    Home home_;
};

IDLEGLOW_SUITE(Generators)
#include "generators_test.moc"
