// A command as shells and the desktops' files spell it.
#pragma once

#include <string>
#include <vector>

namespace glow {

/// As it would be typed to a shell: in quotes, if it needs them.
std::string shellWord(const std::string& word);
std::string shellLine(const std::vector<std::string>& words);

/// A desktop file has its own quoting, within its own escapes.
std::string desktopExecLine(const std::vector<std::string>& command);

/// For a shell, by way of Sway, which ends a command at a comma outside quotation marks, and misreads
/// backslashes.
std::string tilingLine(const std::vector<std::string>& command);

} // namespace glow
