// What a mode remembers from one run to the next: what was on, each effect's changed values, and the lights.
#pragma once

#include "control/lights.hpp"
#include "control/programme.hpp"
#include "library/stored_file.hpp"
#include "model/json.hpp"

#include <QTimer>

namespace glow {

class LastShow {
public:
    LastShow(const Path& file, const Theatre& theatre, Lights& lights);
    ~LastShow();

    /// Gives the show the remembered values of each effect, now or when that turns up.
    void recall();
    /// From now on it saves each change, once a second at most, and when it goes.
    void keepUp();

    /// Makes `file` remember exactly what is on, and nothing else. Throws if it cannot.
    static void writeLook(const Path& file, const Theatre& theatre, const Lights& lights);

    const Programme::Bookmark& bookmark() const { return bookmark_; }
    /// Null if none is remembered, or it cannot be shown now.
    EffectPtr effect() const;

private:
    void recall(const Descriptor& effect);
    void save();

    Path path_;
    StoredFile file_;
    const Theatre& theatre_;
    const Lights& lights_;
    Programme::Bookmark bookmark_;
    Json stored_{{"params", Json::object()}, {"follows", Json::object()}};
    /// By effect. They stay remembered until another file is picked, since a disk may only be late.
    std::map<std::string, Json::object_t> missingFiles_;
    std::string lastProblem_;
    QTimer delay_;
    bool unsaved_ = false;
    Subscription watch_;
    Subscription latecomers_;
};

} // namespace glow
