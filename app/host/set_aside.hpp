// Which effects keep failing.
#pragma once

#include "host/effect.hpp"
#include "host/runner_failure.hpp"

#include <chrono>
#include <map>

namespace glow {

/// Five failures in a minute set an effect aside for 30 seconds. A timeout counts twice, since it freezes the
/// picture for longer. If it fails again within five minutes of its return, it is set aside for twice as
/// long, up to half an hour. A rebuilt plugin starts clean.
class SetAside {
public:
    using Time = std::chrono::steady_clock::time_point;

    /// With an empty `file` nothing is read or written.
    SetAside(Path file, Time now);

    /// Returns whether the effect is now set aside.
    bool noteFailure(const Effect& effect, const RunnerFailure& failure, Time now);
    /// Each returns whether that has let an effect back.
    bool expire(Time now);
    bool clear(const Effect& effect, Time now);
    bool clearAll(Time now);
    bool empty() const;
    /// Empty unless it is set aside.
    std::string reason(const Effect& effect) const;

private:
    struct Record {
        std::string stamp;
        std::string reason;
        Time until;
        std::chrono::seconds duration{}; ///< for how long it was last set aside
        std::vector<Time> failures;
    };

    void save(Time now) const;

    Path file_;
    std::map<std::string, Record> records_;
};

} // namespace glow
