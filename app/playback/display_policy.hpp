// An output's power, its brightness and its flash limit, between the config, the schedule and the owner.
#pragma once

#include "base/json.hpp"
#include "engine/output.hpp"
#include "playback/scheduler.hpp"
#include "store/settings.hpp"

namespace glow {

/// The latest change wins. When a rule ends, the owner's value from before it returns.
class DisplayPolicy {
public:
    /// What the owner has asked for, which a mode remembers.
    struct OwnerSettings {
        std::optional<double> brightness;
        std::optional<bool> flashLimit;
    };

    DisplayPolicy(Output& output, Scheduler& scheduler);

    void recall(const OwnerSettings& ownerSettings);
    /// A setting that is given overrides what is recalled.
    void configure(const Settings& settings);
    void setFullScreen(bool fullScreen);

    /// Takes up the power as the owner last set it, unless the schedule has said otherwise since, and from
    /// now on keeps it in `file`.
    void rememberPowerIn(const Path& file);

    void setPower(bool on);
    /// During a rule that sets the brightness, it lasts only as long as that rule.
    void setBrightness(double brightness);
    void setFlashLimit(bool limited);
    const OwnerSettings& ownerSettings() const { return owner_; }

private:
    void apply();
    void savePower(const Json& state);

    Output& output_;
    Scheduler& scheduler_;
    std::optional<StoredFile> powerFile_;
    bool powerByOwner_ = false;
    OwnerSettings owner_;
    OwnerSettings configured_;
    OwnerSettings configInForce_; ///< the config's, until the owner changes it
    std::optional<double> scheduledBrightness_;
    bool fullScreen_ = false;
    Subscription planChanged_;
    Subscription powerOverruled_;
};

} // namespace glow
