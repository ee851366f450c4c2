// idle-inhibit, on a Qt window's surface.
#pragma once

#include "model/listeners.hpp"

class QWindow;

namespace glow {

/// Null if the window is not on Wayland. It is harmless for the window to go first.
[[nodiscard]] Subscription inhibitOnWayland(QWindow& window);

} // namespace glow
