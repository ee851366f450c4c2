// Each is defined in the file of its name.
#pragma once

#include "cli/arguments.hpp"

namespace glow {

Subcommand runSubcommand();
Subcommand termSubcommand();
Subcommand saverSubcommand();
Subcommand renderSubcommand();
Subcommand listSubcommand();
Subcommand describeSubcommand();
Subcommand ctlSubcommand();
Subcommand panelSubcommand();
Subcommand pairSubcommand();
Subcommand newSubcommand();
Subcommand validateSubcommand();
Subcommand installSubcommand();
Subcommand uninstallSubcommand();
Subcommand doctorSubcommand();

} // namespace glow
