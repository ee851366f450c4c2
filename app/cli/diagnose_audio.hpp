// `doctor`'s section on sound and video.
#pragma once

#include "cli/diagnosis.hpp"

namespace glow {

/// The sound server, its devices, the source in the workshop's settings, and ffmpeg. It records nothing.
Findings diagnoseAudio(Workshop& workshop);

} // namespace glow
