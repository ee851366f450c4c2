// Keeping the screen and the machine awake, and finding out whether another program does.
#pragma once

#include "model/listeners.hpp"

#include <chrono>
#include <string>

namespace glow {

// Each works in every way that this session offers, until its result is dropped.

/// Against blanking, screensavers and locking. The display can still be powered down, and is not woken.
/// Most Wayland compositors also need inhibitOnWayland().
[[nodiscard]] Subscription keepScreenAwake();
/// Against suspending for idleness, and against `idleglow idle`. The user can still suspend the machine.
[[nodiscard]] Subscription keepMachineAwake();

/// Why no saver should start now, or empty. A Wayland compositor minds its own inhibitors, and does not tell.
std::string saverHeldBackBy();
/// A saver that is ended on asking this often is gone in time for the desktop's lock.
constexpr std::chrono::milliseconds heldBackLook{10'000};

} // namespace glow
