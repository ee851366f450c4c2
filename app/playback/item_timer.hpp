// How much of a playlist item's time has gone.
#pragma once

#include "model/tempo.hpp"

namespace glow {

/// An item that is counted in beats goes by the tempo while there is one, and ends on a bar line, or on a
/// beat if it is no whole number of bars.
class ItemTimer {
public:
    struct Length {
        double seconds = 0;
        double beats = 0; ///< 0 if it is not counted so
    };

    void tick(double seconds, const Length& length, const Tempo& tempo);
    /// Whether it may end now.
    bool due() const { return due_; }
    /// At the present tempo. It is negative once its time is up.
    double secondsLeft(const Length& length) const { return (length.seconds - played_) / pace_; }
    double secondsInAll(const Length& length) const { return length.seconds / pace_; }

private:
    double played_ = 0; ///< of Length::seconds
    double pace_ = 1;
    std::optional<double> line_; ///< the last bar line, or beat
    bool due_ = false;
};

} // namespace glow
