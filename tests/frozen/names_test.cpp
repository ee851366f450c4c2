#include "support/live.hpp"
#include "support/suite.hpp"

#include <QRegularExpression>

namespace {

/// What a shell is offered for the last word.
QStringList offered(const testing::Home& home, const QStringList& words) {
    QStringList names;
    for (const QString& line :
         QString(home.run(QStringList("--complete") + words).out).split('\n', Qt::SkipEmptyParts).mid(1)) {
        names << line.section('\t', 0, 0);
    }
    return names;
}

QStringList commandNames(const testing::Home& home) {
    QStringList names;
    const QString help = home.run({"--help"}).out;
    for (const auto& row : QRegularExpression(R"(\n  ([a-z]+(?: [a-z]+)?)  )").globalMatch(help)) {
        for (const QString& flag : offered(home, row.captured(1).split(' ') << "--")) {
            names << "command " + row.captured(1) + " " + flag;
        }
    }
    for (const QString& verb : offered(home, {"ctl", ""})) {
        names << "command ctl " + verb;
    }
    return names;
}

/// Adds `start`, and `start` followed by the `key` of each in the list.
void addNames(QStringList& names, const QString& start, const QJsonValue& list, const QString& key) {
    names << start;
    for (const QJsonValue each : list.toArray()) {
        names << start + " " + (each.isString() ? each : each[key]).toString();
    }
}

QStringList showNames(testing::Client& owner) {
    QStringList names;
    for (const QJsonValue method : owner.call("rpc.discover")["methods"].toArray()) {
        addNames(names, "method " + method["name"].toString(), method["params"], "name");
    }
    for (const QJsonValue effect : owner.call("effects.list").result.toArray()) {
        const QString id = effect["id"].toString();
        for (const QJsonValue param : effect["params"].toArray()) {
            addNames(names, "parameter " + id + " " + param["id"].toString() + " " + param["type"].toString(),
                     param["choices"], "id");
        }
        addNames(names, "readout " + id, effect["readouts"], "id");
    }
    for (const QJsonValue preset : owner.call("presets.list").result.toArray()) {
        names << "preset " + preset["effect"].toString() + " " + preset["name"].toString();
    }
    return names;
}

} // namespace

class Names : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void everyNameOfEachReleaseIsStillThere() {
        const testing::Home home;
        const testing::LiveShow show(home, {"--headless", "--size", "64x48"});
        testing::Client owner(show);
        const QStringList today = commandNames(home) + showNames(owner);
        home.write(testing::buildPath("tests/frozen/names.txt"), today.join('\n').toUtf8() + '\n');

        for (const QString release : {"v1", "v2"}) {
            QStringList lost =
                QString(home.read(testing::sourcePath("tests/frozen/" + release + "/names.txt")))
                    .split('\n', Qt::SkipEmptyParts);
            QVERIFY(!lost.isEmpty());
            lost.removeIf([&](const QString& name) { return today.contains(name); });
            QCOMPARE(lost.join(", "), "");
        }
    }
};

IDLEGLOW_SUITE(Names)
#include "names_test.moc"
