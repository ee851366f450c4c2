// Checks that measure an effect. None goes by the wall clock, so a busy machine gives the same verdict.
#pragma once

#include "host/checks/checks.hpp"

namespace glow {

Verdict checkRepeatable(const Subject& subject);
Verdict checkMemory(const Subject& subject);
Verdict checkFrameTime(const Subject& subject);

} // namespace glow
