// The part of the man page that packaging/idleglow.1.in leaves blank.
#pragma once

#include "cli/arguments.hpp"

namespace glow {

/// COMMANDS and SHARED OPTIONS, in roff.
std::string manSections(const std::vector<Subcommand>& subcommands);

} // namespace glow
