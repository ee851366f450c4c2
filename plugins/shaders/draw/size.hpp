#pragma once

namespace shaders {

struct Size {
    int width = 1;
    int height = 1;

    bool operator==(const Size&) const = default;
    double aspect() const { return static_cast<double>(width) / height; }
};

} // namespace shaders
