// Which system calls a plugin may make.
#pragma once

#include <cstdint>

namespace glow {

/// Any call that is not on the allow-list then fails with EPERM. Returns false if the kernel has no seccomp.
bool restrictSystemCalls(std::uint32_t landlockAbi);

} // namespace glow
