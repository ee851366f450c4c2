// Keeping the screen and the machine awake, and finding out whether another program does.
#pragma once

#include "model/listeners.hpp"

#include <string>

class QWindow;

namespace glow {

// Each works in every way that this session offers, until its result is dropped.

/// Against blanking, and screensavers. It is harmless for the window to go first.
[[nodiscard]] Subscription keepScreenAwake(QWindow& window);
/// Against suspending for idleness, and against `idleglow idle`. The user can still suspend the machine.
[[nodiscard]] Subscription keepMachineAwake();

/// Why no saver should start now, or empty. A Wayland compositor minds its own inhibitors, and does not tell.
std::string saverHeldBackBy();

} // namespace glow
