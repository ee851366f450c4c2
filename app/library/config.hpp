// config.toml, which the user writes and we only read.
#pragma once

#include "library/settings.hpp"

namespace glow {

/// What `[section]` says, or nothing if there is no such file. Every section is checked, and a Failure
/// names the file, the line and the mend.
std::vector<Assignment> readConfig(const Path& file, const std::string& section);

} // namespace glow
