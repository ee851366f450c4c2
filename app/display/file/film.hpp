// What a render is going to write.
#pragma once

#include "model/frame.hpp"

#include <functional>
#include <optional>
#include <span>

namespace glow {

struct Soundtrack {
    int rate = 0;
    /// Fills its argument with the next left and right samples. It is called on another thread.
    std::function<void(std::span<float>)> read;
};

struct Film {
    Size size;
    double fps = 0;
    int frames = 0;
    std::optional<Soundtrack> sound;
};

} // namespace glow
