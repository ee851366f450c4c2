// The schedule, and what it plans for now.
#pragma once

#include "base/clock.hpp"
#include "base/listeners.hpp"
#include "store/schedule.hpp"
#include "store/stored_file.hpp"

#include <ctime>

namespace glow {

using WallClock = std::function<std::time_t()>;

/// The local time, in minutes from the start of Monday. While daylight saving repeats an hour it stands
/// still, so that nothing begins or ends twice.
int steadyMinuteOfWeek(std::time_t time);

/// It asks the wall clock what holds now, rather than waiting for a rule's time to come. So a clock that is
/// set, another time zone, or a night in suspend cannot make it miss one.
class Scheduler {
public:
    /// The owner's rules are kept in `file`; with no file, only until the show ends.
    Scheduler(const Path& file, Clock& clock, WallClock wallClock);

    /// The config's rules come after the owner's, and so override them.
    void configure(const Schedule& rules);
    /// Throws, and changes nothing, if they cannot be saved.
    void store(const Schedule& rules);
    /// Reads the clock now, as it does every second while it has rules.
    void update();

    const Schedule& stored() const { return stored_; }
    const Schedule& configured() const { return configured_; }
    const Plan& plan() const { return plan_; }

    /// Whether the present rules would have taken the power back from the owner since then.
    bool overruledPowerSince(std::time_t then) const;

    std::time_t now() const { return wallClock_(); }

    /// It gets the plan from before.
    ListenersOf<const Plan&> changed;
    /// See overrulesPower().
    Listeners powerOverruled;

private:
    std::optional<StoredFile> file_;
    Schedule stored_;
    Schedule configured_;
    Plan plan_;
    Schedule all_;   ///< both, at the last update
    int minute_ = 0; ///< of the week, likewise
    WallClock wallClock_;
    std::unique_ptr<Timer> timer_;
};

} // namespace glow
