// The show's power, its brightness and its flash limit, between the config, the schedule and the owner.
#pragma once

#include "library/settings.hpp"
#include "show/show.hpp"
#include "show/timetable.hpp"

namespace glow {

/// Whoever spoke last has their way, and when the schedule falls silent, the usual value comes back.
class Lights {
public:
    /// What the owner has asked for, which a mode remembers.
    struct Wishes {
        std::optional<double> brightness;
        std::optional<bool> flashLimit;
    };

    Lights(Show& show, Timetable& timetable);

    void recall(const Wishes& wishes);
    /// A setting that is given beats what is recalled.
    void configure(const Settings& settings);
    void setFullScreen(bool fullScreen);

    void setBrightness(double brightness);
    void setFlashLimit(bool limited);
    const Wishes& wishes() const { return wishes_; }

private:
    void apply();

    Show& show_;
    Wishes wishes_;
    Wishes configured_;
    Wishes inForce_; ///< the config's, until the owner changes it
    std::optional<double> scheduledBrightness_;
    bool fullScreen_ = false;
    Subscription planning_;
};

} // namespace glow
