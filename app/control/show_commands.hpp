// The rows that every show has, with or without a network.
#pragma once

#include "control/command_table.hpp"
#include "control/theatre.hpp"

namespace glow {

/// effects.*, effect.*, state.*, params.*, show.* and stats.*
void addShowCommands(CommandTable& table, const Theatre& theatre);
/// input.*
void addInputCommands(CommandTable& table, Show& show);
/// presets.* and media.*
void addLibraryCommands(CommandTable& table, const Theatre& theatre);

/// Answers a call with the state, or with the failure.
Done answerWithState(const Theatre& theatre, const Call& call);

/// A handler that first waits for any selection under way, so that it acts on the effect that the caller
/// expects.
Command::Handler onceSettled(Show& show, const Command::Handler& handler);

} // namespace glow
