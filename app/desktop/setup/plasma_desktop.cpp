#include "desktop/setup/plasma_desktop.hpp"

#include "base/failure.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "desktop/message_bus.hpp"

#include <QStandardPaths>

namespace glow {
namespace {

constexpr BusObject plasmaShell{Bus::session, "org.kde.plasmashell", "/PlasmaShell", "org.kde.PlasmaShell"};
constexpr BusObject kwinScripting{Bus::session, "org.kde.KWin", "/Scripting", "org.kde.kwin.Scripting"};
constexpr const char* clearPlugin = "idleglow";

constexpr const char* clearMetadata = R"({
    "KPackageStructure": "Plasma/Wallpaper",
    "KPlugin": {"Id": "idleglow", "Name": "idleglow", "License": "MIT", "Icon": "idleglow",
                "Description": "Lets `idleglow wallpaper` show through"}
}
)";

constexpr const char* clearQml = R"(import QtQuick
import org.kde.plasma.plasmoid

WallpaperItem {
    readonly property var desktopWindow: Window.window

    onDesktopWindowChanged: Qt.callLater(clear)
    Component.onDestruction: if (desktopWindow) desktopWindow.color = "black"

    function clear() {
        if (!desktopWindow) return
        desktopWindow.color = "transparent"
        // The compositor takes it for opaque until it is shown again.
        if (desktopWindow.visible) {
            desktopWindow.visible = false
            desktopWindow.visible = true
        }
    }
}
)";

constexpr const char* raisingScript = R"(function raiseDesktops() {
    workspace.windowList().filter((each) => each.desktopWindow).forEach((each) => workspace.raiseWindow(each));
}
workspace.windowAdded.connect(raiseDesktops);
raiseDesktops();
)";

Path clearPluginFile(const char* name) {
    return Path(QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation).toStdString()) /
           "plasma/wallpapers" / clearPlugin / name;
}

std::string printedByPlasma(const std::string& script) {
    const auto printed = plasmaShell.ask("evaluateScript", {QString::fromStdString(script)});
    if (!printed) {
        throw Failure::system(
            "Plasma does not answer; run this from within your KDE session, with its widgets unlocked");
    }
    return std::string(trimmed(printed->toString().toStdString()));
}

std::string forPlasmaDesktop(const std::string& id, const std::string& statement) {
    return "for (const desktop of desktops()) if (desktop.id == " + dumpJson(id) + ") " + statement;
}

} // namespace

std::vector<WantedChange> clearPlasmaBackgrounds() {
    if (qEnvironmentVariableIntValue("KDE_SESSION_VERSION") < 6) {
        return {};
    }
    const auto file = [](const char* name, const char* content, const char* summary) {
        return WantedChange{{Preference::Store::ownFile, clearPluginFile(name)}, content, summary};
    };
    std::vector changes{file("metadata.json", clearMetadata, "It names a Plasma background"),
                        file("contents/ui/main.qml", clearQml, "That background is clear"),
                        file("raise.js", raisingScript, "It keeps the icons in front")};
    for (const std::string& id : splitAt(printedByPlasma("print(desktops().map(each => each.id))"), ',')) {
        changes.push_back(
            {{Preference::Store::plasma, "the background of Plasma's desktop", id}, clearPlugin});
    }
    return changes;
}

bool plasmaIsClear() { return isOnDisk(clearPluginFile("raise.js")); }

Subscription keepPlasmaInFront() {
    const auto unload = [](void*) { kwinScripting.ask("unloadScript", {clearPlugin}); };
    unload(nullptr); // what a wallpaper that crashed has left
    kwinScripting.ask("loadScript", {clearPluginFile("raise.js").c_str(), clearPlugin});
    kwinScripting.ask("start");
    return {nullptr, unload};
}

Preference::Value plasmaBackgroundOf(const std::string& desktop) {
    const std::string plugin = printedByPlasma(forPlasmaDesktop(desktop, "print(desktop.wallpaperPlugin)"));
    return plugin.empty() ? std::nullopt : std::optional(plugin);
}

void setPlasmaBackground(const std::string& desktop, const std::string& plugin) {
    printedByPlasma(forPlasmaDesktop(desktop, "desktop.wallpaperPlugin = " + dumpJson(plugin)));
}

} // namespace glow
