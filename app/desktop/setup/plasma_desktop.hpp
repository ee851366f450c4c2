// Puts the wallpaper behind KDE Plasma's icons and widgets.
#pragma once

#include "base/listeners.hpp"
#include "desktop/setup/change_record.hpp"

namespace glow {

/// Plasma draws its icons and its background in one window. These changes give each of its desktops a
/// background that is clear. There are none outside a session of Plasma 6 or later.
std::vector<WantedChange> clearPlasmaBackgrounds();

/// Whether those changes are in force.
bool plasmaIsClear();

/// KWin puts a new background above Plasma's desktop. While this lasts, it raises the desktop again.
Subscription keepPlasmaInFront();

/// For Preference::Store::plasma. These throw if Plasma does not answer.
Preference::Value plasmaBackgroundOf(const std::string& desktop);
void setPlasmaBackground(const std::string& desktop, const std::string& plugin);

} // namespace glow
