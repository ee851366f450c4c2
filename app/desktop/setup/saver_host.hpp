// Who starts the saver.
#pragma once

#include <optional>
#include <string>

namespace glow {

enum class SaverHost { xscreensaver, mate, xfce, idle };

/// The one that this session uses. Nothing outside a desktop session.
std::optional<SaverHost> saverHostInUse();
std::string nameOf(SaverHost host);

} // namespace glow
