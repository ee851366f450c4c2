#include "desktop/setup/xfce_desktop.hpp"

#include "desktop/child_program.hpp"
#include "desktop/setup/blanking.hpp"
#include "desktop/x_session.hpp"

namespace glow {

std::vector<WantedChange> blackXfceBackgrounds() {
    if (!desktopIs("xfce") || !isX11Session() || findProgram("xfdesktop").empty()) {
        return {};
    }
    const auto setting = [](const std::string& key, const char* type, const char* value) {
        return WantedChange{{Preference::Store::xfconf, "xfce4-desktop", "/backdrop/" + key, type}, value};
    };
    std::vector changes{setting("single-workspace-mode", "bool", "true"),
                        setting("single-workspace-number", "int", "0")};
    for (const std::string& screen : XSession().screenNames()) {
        const std::string place = "screen0/monitor" + screen + "/workspace0/";
        changes.push_back(setting(place + "image-style", "int", "0")); // none
        changes.push_back(setting(place + "color-style", "int", "3")); // "transparent", which it draws black
    }
    return changes;
}

} // namespace glow
