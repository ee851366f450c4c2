// Tells which keys are held, where the terminal reports only presses and their repeats.
#pragma once

#include <chrono>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace glow {

/// A key counts as held until its next repeat is overdue. The first repeat comes late, so a tap lasts as long
/// as the keyboard's repeat delay, which is learnt from the first key that is really held.
class KeyHolds {
public:
    using Time = std::chrono::steady_clock::time_point;

    void typed(const std::string& code, Time now);
    /// Lets go of the keys whose repeat is overdue, and returns them.
    std::vector<std::string> expire(Time now);
    std::optional<Time> nextExpiry() const;

private:
    using Duration = Time::duration;

    struct Hold {
        Time last;
        Time until;
        int repeats = 0;
        Duration firstGap{};
    };

    std::map<std::string, Hold> holds_;
    Duration repeatDelay_ = std::chrono::milliseconds(660); ///< X11's, the longest of the usual defaults
};

} // namespace glow
