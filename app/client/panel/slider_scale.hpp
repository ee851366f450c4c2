// Which number lies where along a slider.
#pragma once

namespace glow {

struct SliderScale {
    double min = 0;
    double max = 1;
    bool logarithmic = false; ///< only with a `min` above 0
    bool whole = false;

    /// From 0 to 1.
    double positionOf(double number) const;
    /// The round number nearest to a position. Both ends are exact.
    double numberAt(double position) const;
    /// Moves by hundredths of the slider, and always to another number unless it is at that end.
    double stepped(double number, int steps) const;

private:
    double grainAt(double number) const;
    double rounded(double number) const;
};

} // namespace glow
