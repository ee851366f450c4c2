#include "cli/subcommands.hpp"

namespace glow {

Subcommand saverSubcommand() {
    return {"saver", "Show the screensaver", [](const Arguments&) { return 1; }};
}

} // namespace glow
