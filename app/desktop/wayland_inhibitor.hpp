// idle-inhibit, on a Qt window's surface.
#pragma once

#include "model/listeners.hpp"

class QWindow;

namespace glow {

/// Null if the window is not on Wayland.
[[nodiscard]] Subscription inhibitOnWayland(QWindow& window);

} // namespace glow
