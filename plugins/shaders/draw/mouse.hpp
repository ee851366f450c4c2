// The one pointer that a shader knows.
#pragma once

#include "draw/size.hpp"
#include "read/shader.hpp"

#include <cmath>
#include <cstdint>
#include <utility>

namespace shaders {

/// The first finger down holds it until that finger lifts. Places are from 0 to 1, from the bottom left.
class Mouse {
public:
    using Finger = std::pair<std::uint32_t, std::uint32_t>;

    /// Each returns whether the finger is the one that counts.
    bool press(Finger finger, double x, double y) {
        if (!holder_) {
            holder_ = finger;
            clicked_ = true;
            shown_ = false;
            place_ = {x, y, x, y};
        }
        return holder_ == finger;
    }
    bool move(Finger finger, double x, double y) {
        if (holder_ == finger) {
            place_[0] = x;
            place_[1] = y;
        }
        return holder_ == finger;
    }
    bool lift(Finger finger) { return holder_ == finger && std::exchange(holder_, std::nullopt); }

    void drawn() { shown_ = true; }
    /// A press ends with the first frame that showed it. Returns whether one did.
    bool nextFrame() { return shown_ && std::exchange(clicked_, false); }

    /// Shadertoy's iMouse, in pixels: where it last was, and where it was pressed. z is negative once it has
    /// lifted, and w after the frame of the press. A tap between two frames is down for one.
    Numbers uniform(Size frame) const {
        return {std::floor(place_[0] * frame.width), std::floor(place_[1] * frame.height),
                std::floor(place_[2] * frame.width) * (holder_ || clicked_ ? 1 : -1),
                std::floor(place_[3] * frame.height) * (clicked_ ? 1 : -1)};
    }

private:
    std::optional<Finger> holder_;
    bool clicked_ = false;
    bool shown_ = false;
    Numbers place_{};
};

} // namespace shaders
