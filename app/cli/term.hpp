// The show in a terminal, which `run` also falls back on.
#pragma once

#include "cli/arguments.hpp"

namespace glow {

/// Whether standard output is a terminal that can show a picture now.
bool canRunInTerminal();

int runInTerminal(const Arguments& arguments);

} // namespace glow
