#include "cli/backstage.hpp"

namespace glow {

Subscription liveSound(Backstage& /*backstage*/) { return {}; }

} // namespace glow
