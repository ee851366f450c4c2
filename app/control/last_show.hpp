// What a mode remembers from one run to the next: the effect, and each effect's changed values.
#pragma once

#include "control/theatre.hpp"
#include "library/stored_file.hpp"
#include "model/json.hpp"

#include <QTimer>

namespace glow {

/// Saves a moment after each change, and when it goes.
class LastShow {
public:
    LastShow(const Path& file, const Theatre& theatre);
    ~LastShow();

    /// Gives the show the remembered values of the effects that the catalog has now.
    void recall();

    std::string effectId() const { return stored_["effect"]; }
    /// Null if none is remembered, or it cannot be shown now.
    EffectPtr effect() const;

private:
    void save();

    Path path_;
    StoredFile file_;
    const Theatre& theatre_;
    Json stored_{{"effect", ""}, {"params", Json::object()}};
    /// By effect. They stay remembered until another file is picked, since a disk may only be late.
    std::map<std::string, Json::object_t> missingFiles_;
    std::string lastProblem_;
    QTimer delay_;
    Subscription watch_;
};

} // namespace glow
