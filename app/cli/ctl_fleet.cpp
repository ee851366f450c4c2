#include "cli/ctl_fleet.hpp"

namespace glow {

int runFleetCtl(const Arguments& /*arguments*/, const FleetVerb& /*verb*/) {
    throw Failure::system("this build cannot reach a fleet");
}

} // namespace glow
