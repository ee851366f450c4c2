// What `doctor` looks at. A section is a function from the workshop to findings, with a row in doctor.cpp.
#pragma once

#include <string>
#include <vector>

namespace glow {

class Workshop;

struct Finding {
    enum class Level { ok, warning, problem };
    Level level = Level::ok;
    std::string what;
    std::string mend; ///< what the user can do about it; empty only if it is ok
};

using Findings = std::vector<Finding>;

Findings diagnoseSandbox(Workshop& workshop);
Findings diagnoseRunnerGl(Workshop& workshop);
Findings diagnosePlugins(Workshop& workshop);
Findings diagnoseDisplay(Workshop& workshop);
Findings diagnoseAudio(Workshop& workshop);
Findings diagnosePhone(Workshop& workshop);
Findings diagnoseFleet(Workshop& workshop);
Findings diagnoseSaver(Workshop& workshop);
Findings diagnoseKiosk(Workshop& workshop);

} // namespace glow
