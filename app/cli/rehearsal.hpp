// Looks up what a show would be asked for, so that a wrong name is found before nobody is there to see it.
#pragma once

#include "cli/workshop.hpp"
#include "control/programme.hpp"

namespace glow {

/// Takes a workshop that has scanned, and starts no effect.
class Rehearsal {
public:
    explicit Rehearsal(Workshop& workshop);

    /// Throws if it names what is not there. Values are checked only if it says whose they are.
    void check(const Look& look);

    /// What is wrong with the look, the playlists and the schedule.
    std::vector<std::string> faultsIn(const Settings& settings);

private:
    Show show_;
    Theatre theatre_;
    Timetable timetable_{Path()};
    Programme programme_;
};

} // namespace glow
