#include "cli/backstage.hpp"

namespace glow {

Subscription livePower(Backstage& /*backstage*/) { return {}; }

} // namespace glow
