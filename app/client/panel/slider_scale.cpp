#include "client/panel/slider_scale.hpp"

#include <algorithm>
#include <cmath>

namespace glow {

double SliderScale::positionOf(double number) const {
    const double position =
        logarithmic ? std::log(number / min) / std::log(max / min) : (number - min) / (max - min);
    return position > 0 ? std::min(position, 1.0) : 0;
}

double SliderScale::numberAt(double position) const {
    if (position <= 0 || position >= 1) {
        return position <= 0 ? min : max;
    }
    return rounded(logarithmic ? min * std::pow(max / min, position) : std::lerp(min, max, position));
}

double SliderScale::stepped(double number, int steps) const {
    const double moved = numberAt(positionOf(number) + steps / 100.0);
    return (moved - number) * steps > 0 ? moved : rounded(number + std::copysign(grainAt(number), steps));
}

/// The power of ten between neighbouring numbers here: about as fine as a hand can aim.
double SliderScale::grainAt(double number) const {
    const double span = logarithmic ? number * std::log(max / min) : max - min;
    const double grain = span > 0 ? std::pow(10.0, std::floor(std::log10(span / 100))) : 1;
    return whole ? std::max(grain, 1.0) : grain;
}

double SliderScale::rounded(double number) const {
    const double grain = grainAt(number);
    const double count = std::round(number / grain) + 0.0; // never -0
    // 3 / 10.0 is 0.3, where 3 * 0.1 is not.
    return std::clamp(grain < 1 ? count / std::round(1 / grain) : count * grain, min, max);
}

} // namespace glow
