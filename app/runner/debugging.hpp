// What helps a plugin's author to find a crash.
#pragma once

#include <csignal>

namespace glow {

/// Many distributions otherwise let only a parent attach.
void letDebuggerAttach();

/// Gives `handler` each signal of a crash that has none yet, on a stack of its own.
void handleCrashes(void (*handler)(int, siginfo_t*, void*));

/// From here on a crash says how to attach gdb, and waits with its stack as it was.
void holdCrashes();

} // namespace glow
