// What a live show begins with, and what an edit of the config changes it to.
#pragma once

#include "cli/workshop.hpp"
#include "control/last_show.hpp"

namespace glow {

/// Set for a show whose flags were stored long ago, and may name what has gone since.
constexpr const char* unattendedVariable = "IDLEGLOW_UNATTENDED";

/// Returns once the flags, the config or what is remembered has drawn. Throws if an effect, a preset, a
/// playlist or a value that was asked for is wrong, except that a saver or a kiosk goes on without the
/// config's, and an unattended one without the flags'. An effect that fails gives way to another. Returns the
/// look that it took.
Look openShow(const Theatre& theatre, const Settings& settings, const Arguments& arguments,
              const LastShow& last);

/// Throws if `look` is wrong.
void changeLook(const Theatre& theatre, const Look& earlier, const Look& look);

} // namespace glow
