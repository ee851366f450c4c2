#pragma once

namespace gpu_fire {

struct Size {
    int width = 0;
    int height = 0;

    bool operator==(const Size&) const = default;
};

/// A place on the screen, each way from 0 to 1, from the top left.
struct Spot {
    float x = 0;
    float y = 0;
};

struct Segment {
    Spot from;
    Spot to;
};

} // namespace gpu_fire
