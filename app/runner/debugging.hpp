// What `--debug` does for a plugin's author.
#pragma once

namespace glow {

/// Many distributions otherwise let only a parent attach.
void letDebuggerAttach();

/// From here on a crash says how to attach gdb, and waits with its stack as it was.
void holdCrashes();

} // namespace glow
