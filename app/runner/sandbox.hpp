// Confines this process. Nothing can undo it.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace glow {

struct Confinement {
    std::uint32_t landlockAbi = 0; ///< 0 if the kernel has no Landlock
    bool seccomp = false;
};

/// Has the kernel kill this process when `host`, its parent, ends.
void dieWithHost(int host);

/// From here on the process can read system files, write in `cacheFolder` alone, use the GPU, and talk
/// through the descriptors that it has. Call it before any thread starts, since an earlier one would escape.
Confinement enterSandbox(const std::string& cacheFolder, std::uint64_t memoryBytes);

/// Tries what the sandbox forbids, in ways that change nothing, and names whatever worked.
std::vector<std::string> findBreaches(const std::string& privateFile);

} // namespace glow
