#include "desktop/battery.hpp"

#include <QDir>

namespace glow {

Path powerSupplies() {
    return Path(qEnvironmentVariable("SYSFS_PATH", "/sys").toStdString()) / "class/power_supply";
}

bool onBattery(const Path& supplies) {
    const QDir folder(supplies);
    const auto fact = [&](const QString& supply, const char* name) {
        QFile file(folder.filePath(supply + "/" + name));
        return file.open(QIODevice::ReadOnly) ? file.read(64).trimmed() : QByteArray();
    };
    QStringList batteries;
    for (const QString& supply : folder.entryList(QDir::Dirs | QDir::NoDotAndDotDot)) {
        if (fact(supply, "scope") == "Device") {
            continue; // a mouse's, or a game pad's
        }
        if (fact(supply, "type") == "Battery") {
            batteries.append(supply);
        } else if (fact(supply, "online").toInt() > 0) {
            return false; // without asking a battery, whose firmware can be slow to answer
        }
    }
    return std::ranges::any_of(
        batteries, [&](const QString& battery) { return fact(battery, "status") == "Discharging"; });
}

} // namespace glow
