// Makes Xfce's icons easy to tell from their background.
#pragma once

#include "desktop/setup/change_record.hpp"

namespace glow {

/// These changes make the background black on each screen, for DesktopIcons. There are none outside Xfce on
/// X.
std::vector<WantedChange> blackXfceBackgrounds();

} // namespace glow
