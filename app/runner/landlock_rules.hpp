// Which files a plugin may open.
#pragma once

#include <cstdint>
#include <string>

namespace glow {

/// Returns the kernel's Landlock ABI version, or 0 if it has none and nothing was restricted.
std::uint32_t restrictFiles(const std::string& cacheFolder);

} // namespace glow
