// What `doctor` says of the display.
#pragma once

#include "cli/diagnosis.hpp"

namespace glow {

/// The display, its screens, its OpenGL driver, and the surface that a window would use.
Findings diagnoseDisplay(Workshop& workshop);

} // namespace glow
