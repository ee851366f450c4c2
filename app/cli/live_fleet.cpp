#include "cli/backstage.hpp"

namespace glow {

Subscription liveFleet(Backstage& /*backstage*/) { return {}; }

} // namespace glow
