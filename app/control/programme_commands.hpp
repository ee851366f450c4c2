// The rows that only a live show has: what is on, and when.
#pragma once

#include "control/command_table.hpp"
#include "control/lights.hpp"
#include "control/programme.hpp"

namespace glow {

/// playlists.* and playlist.*
void addPlaylistCommands(CommandTable& table, const Theatre& theatre, Programme& programme);
/// schedule.*
void addScheduleCommands(CommandTable& table, Programme& programme, Timetable& timetable);
/// display.*
void addDisplayCommands(CommandTable& table, const Theatre& theatre, Lights& lights);

} // namespace glow
