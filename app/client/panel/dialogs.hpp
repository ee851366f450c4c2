// Questions to the user. None of them runs an event loop of its own, since a show may share the process.
#pragma once

#include "client/panel/widgets.hpp"

namespace glow {

/// Over `parent`'s window. `verb` labels the button that goes ahead.
void confirm(QWidget* parent, const QString& question, const QString& consequence, const QString& verb,
             const Action& confirmed);

/// `types` are extensions.
void chooseFileToOpen(QWidget* parent, const std::vector<std::string>& types,
                      const std::function<void(const QString&)>& chosen);

/// Asks where, and writes it there. `ended` gets a sentence, and whether it tells of a failure.
void savePng(QWidget* parent, const QString& name, const QByteArray& png,
             const std::function<void(const QString&, bool)>& ended);

} // namespace glow
