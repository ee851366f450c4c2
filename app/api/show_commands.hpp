// The commands that every show has, with or without a network.
#pragma once

#include "api/app_context.hpp"
#include "api/command_table.hpp"
#include "playback/scene_resolver.hpp"

namespace glow {

/// effects.*, effect.*, state.*, params.*, show.* and stats.*
void addShowCommands(CommandTable& table, const AppContext& app);
/// input.*
void addInputCommands(CommandTable& table, Output& output);
/// presets.*
void addPresetCommands(CommandTable& table, const AppContext& app);

// Optional arguments that refuse a change if its target has changed meanwhile. onceSettled() checks the
// first.
Argument forLookArgument();
Argument forVersionArgument();
Argument layerArgument();
Argument fadeArgument();
Argument transitionArgument();

/// The layer's effect or the filter that the call's `layer` names, or else the main layer's. Throws if there
/// is none.
EffectSlot& slotFor(const Output& output, const Call& call);

/// Gives `selection` the call's `fade` and `transition`.
void takeFade(const AppContext& app, const Call& call, auto& selection) {
    selection.fade = call.has("fade") ? std::optional(call.number("fade")) : std::nullopt;
    selection.transition =
        call.has("transition") ? transitionNamed(app.catalog, call.text("transition")) : nullptr;
}

/// Replaces the effect of the call's slot, and answers.
void selectInSlot(const AppContext& app, const Call& call, const Selection& selection);

/// `version` is empty if there is no such thing.
void refuseIfOtherVersion(const Call& call, const std::string& what, const std::string& version);

/// Answers a call with the state, or with the failure.
Done answerWithState(const AppContext& app, const Call& call);

/// The same for a call that chooses what to show. It also tells Playback, unless that is in a pinned layer.
Done answerChoice(const AppContext& app, const Call& call);

/// A handler that first waits for any selection under way, so that it acts on the effect that the caller
/// expects.
Command::Handler onceSettled(const AppContext& app, const Command::Handler& handler);

} // namespace glow
