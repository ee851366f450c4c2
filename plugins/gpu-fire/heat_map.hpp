#pragma once

#include "gl_objects.hpp"

#include <map>

namespace gpu_fire {

enum class Kernel { classic, smooth };

/// How heat rises. With no turbulence and no wind, the classic kernel is the original's rule.
struct Air {
    Kernel kernel = Kernel::classic;
    double oxygen = 0.9;
    double turbulence = 0;
    double wind = 0; ///< cells a step, to the right
};

/// Heat from 0 to 1, in two textures that take turns. As always in GL, row 0 is the bottom.
///
/// A texel is a 16-bit integer, since plain GLES 3.0 cannot draw into floats.
class HeatMap {
public:
    /// A cold map of one cell.
    HeatMap(std::string glslHeader, std::uint32_t seed);

    Size size() const { return now_.size(); }
    /// The present heat, which fuel is drawn into.
    const Target& now() const { return now_; }

    /// Keeps the flames.
    void resize(Size size);
    /// The update pass.
    void rise(const Air& air, std::uint64_t step);

private:
    const Program& updateProgram(Kernel kernel, bool stirred);

    std::string header_;
    std::uint32_t seed_;
    std::map<std::pair<Kernel, bool>, Program> updates_;
    Program stretch_;
    Target now_;
    Target next_;
};

} // namespace gpu_fire
