// Each is defined in the file of its name.
#pragma once

#include "cli/arguments.hpp"

namespace glow {

Subcommand renderSubcommand();
Subcommand listSubcommand();
Subcommand describeSubcommand();
Subcommand validateSubcommand();

} // namespace glow
