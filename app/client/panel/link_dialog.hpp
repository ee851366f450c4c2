// The dialogs that show a code to scan. Each deletes itself when it closes, and `show` must outlive it.
#pragma once

#include "model/command_sink.hpp"

class QWidget;

namespace glow {

/// Pairs one more of the owner's devices, in place of any such dialog that is open. With `forceLan` it opens
/// the service to the network even if the user chose its address.
void openPairingDialog(CommandSink& show, QWidget* parent, bool forceLan);
/// Takes every owner's code that this process shows off the screen.
void closePairingDialogs();

void openInvitationDialog(CommandSink& show, QWidget* parent, bool printable);

} // namespace glow
