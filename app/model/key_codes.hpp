// From a Linux keyboard's keys to W3C codes.
#pragma once

#include <string>

namespace glow {

/// The code of the key at this place, whatever the layout prints on it. `keycode` is X11's and Wayland's:
/// the kernel's number plus 8. Empty for a key that effects cannot declare.
std::string keyCodeAt(unsigned keycode);

} // namespace glow
