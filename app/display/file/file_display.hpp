// Where `render` puts its frames.
#pragma once

#include "display/compositor.hpp"

namespace glow {

class FileDisplay {
public:
    /// `name` is "x.png" for the last frame, "x-%04d.png" for every frame, or "-" for raw RGBA on standard
    /// output. Throws at once if it is none of these, or if its folder is missing.
    FileDisplay(const std::string& name, Size size);

    void write(const Picture& picture, int number, bool last);

    bool usesStandardOutput() const { return before_ == "-"; }

private:
    std::string before_;
    std::optional<std::size_t> digits_;
    std::string after_;
    Size size_;
    Compositor compositor_;
};

} // namespace glow
