// Checks that an effect passes by doing what it is asked. Each throws the reason if it does not.
#pragma once

#include "host/checks/checks.hpp"

namespace glow {

Verdict checkDeclaration(const Subject& subject);
Verdict checkSizes(const Subject& subject);
Verdict checkBounds(const Subject& subject);
Verdict checkRandomParams(const Subject& subject);
Verdict checkFiles(const Subject& subject);
Verdict checkInput(const Subject& subject);
Verdict checkFrameEdges(const Subject& subject);
Verdict checkGlErrors(const Subject& subject);

} // namespace glow
