#pragma once

namespace doom_fire {

enum class Mode { intro, steady, logo };

/// When the fire is fed, and where the logo is. Time is in steps of the classic grid.
class TitleSequence {
public:
    static constexpr double riseSteps = 235;
    static constexpr double pauseSteps = 120;
    /// The logo fades in the last part of the pause.
    static constexpr double fadeSteps = 24;

    explicit TitleSequence(Mode mode = Mode::intro) : mode_(mode) {}

    Mode mode() const { return mode_; }
    /// While this is false, the fire is to be starved.
    bool burning() const { return phase_ == Phase::burning; }
    bool dying() const { return phase_ == Phase::dying; }
    double stepsSinceLit() const { return sinceLit_; }
    /// As a share of the height.
    double logoTop() const;
    /// From 0, for no logo, to 1.
    double logoOpacity() const;

    void advance(double steps);
    /// Says that a dying fire has gone.
    void blownAway();
    /// Lets the fire die, and keeps it out until `light`.
    void putOut();
    /// Starts again, unless the fire is burning.
    void light();

private:
    enum class Phase { burning, dying, dark };

    Mode mode_;
    Phase phase_ = Phase::burning;
    bool keptOut_ = false;
    double sinceLit_ = 0;
    double paused_ = 0;
};

} // namespace doom_fire
