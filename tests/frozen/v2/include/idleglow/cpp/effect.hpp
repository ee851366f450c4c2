// The base class of a C++ effect.
#pragma once

#include "frames.hpp"

#include <stdexcept>

namespace idleglow {

/// Derive from this, add `static void declare(Declaration<Yours>&)`, and override the draw function of
/// your kind of frame. A constructor that takes a Host is given one. effect.h says when each function is
/// called. Any of them may throw: the user then sees the exception's message.
class Effect {
public:
    Effect() = default;
    Effect(const Effect&) = delete;
    Effect& operator=(const Effect&) = delete;
    virtual ~Effect() = default;

    virtual void layout(const Output& /*output*/, Layout& /*layout*/) {}
    virtual void input(const Input& /*input*/) {}
    virtual void step(const Time& /*time*/) {}

    virtual void drawPixels(Pixels& /*frame*/) {
        throw std::logic_error("its frame is pixels, but it does not override drawPixels");
    }
    virtual void drawCells(Cells& /*frame*/) {
        throw std::logic_error("its frame is cells, but it does not override drawCells");
    }
    virtual void drawGl(GlFrame& /*frame*/) {
        throw std::logic_error("its frame is gl, but it does not override drawGl");
    }
};

} // namespace idleglow
