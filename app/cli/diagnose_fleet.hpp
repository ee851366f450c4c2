// Whether the config's MQTT broker can be reached, and what its screens may do.
#pragma once

#include "cli/diagnosis.hpp"

namespace glow {

/// The workshop must have read the whole config.
Findings diagnoseFleet(Workshop& workshop);

} // namespace glow
