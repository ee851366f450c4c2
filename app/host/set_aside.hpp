// Which effects keep failing.
#pragma once

#include "host/effect.hpp"

#include <chrono>

namespace glow {

/// Five failures in a minute set an effect aside. A hang counts twice, since it freezes the picture for
/// longer. A rebuilt plugin starts clean.
class SetAside {
public:
    /// With an empty `file` nothing is read or written.
    explicit SetAside(Path file);

    /// Returns whether the effect is now set aside.
    bool noteFailure(const Effect& effect, const std::string& reason, bool hung,
                     std::chrono::steady_clock::time_point now);
    /// Returns whether it had been set aside.
    bool forgive(const Effect& effect);
    /// Empty unless it is set aside.
    std::string reason(const Effect& effect) const;

private:
    struct Record {
        std::string stamp;
        std::string reason;
        std::vector<std::chrono::steady_clock::time_point> strikes;
    };

    void save() const;

    Path file_;
    std::map<std::string, Record> records_;
};

} // namespace glow
