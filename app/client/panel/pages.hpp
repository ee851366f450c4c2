// The parts of the panel. Each is defined in the file of its name, and `show` must outlive it.
#pragma once

#include "client/panel/panel.hpp"
#include "client/panel/show_mirror.hpp"

namespace glow {

/// The preview, with the effect's keys and readouts under it. Its focus proxy is the picture.
QWidget* playPane(ShowMirror& show, const PanelLinks& links);

QWidget* effectsPage(ShowMirror& show);
QWidget* adjustPage(ShowMirror& show);
QWidget* presetsPage(ShowMirror& show);
QWidget* sharePage(ShowMirror& show, const PanelLinks& links);

} // namespace glow
