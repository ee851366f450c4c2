// The frames that a filter or a transition works on, and base classes for both.
#pragma once

#include "../input_frames.h"
#include "effect.hpp"
#include "host.hpp"

#include <optional>

namespace idleglow {

/// See ig_input_frame. It is a view, good until the draw callback returns.
class InputFrame {
public:
    explicit InputFrame(const ig_input_frame& frame) : frame_(&frame) {}

    int width() const { return static_cast<int>(frame_->width); }
    int height() const { return static_cast<int>(frame_->height); }
    bool changed() const { return (frame_->flags & IG_INPUT_FRAME_CHANGED) != 0; }
    bool transparent() const { return (frame_->flags & IG_INPUT_FRAME_TRANSPARENT) != 0; }

    /// Not for a gl effect. A place outside the frame gives the nearest pixel.
    Color at(int x, int y) const {
        const auto row = static_cast<std::size_t>(std::clamp(y, 0, height() - 1));
        return frame_->pixels[row * frame_->width + static_cast<std::size_t>(std::clamp(x, 0, width() - 1))];
    }

    /// Only for a gl effect.
    std::uint32_t texture() const { return frame_->texture; }

private:
    const ig_input_frame* frame_;
};

/// See ig_input_frames. It is cheap to copy.
class InputFrames {
public:
    explicit InputFrames(Host host)
        : host_(host), frames_(static_cast<const ig_input_frames*>(host.extension(IG_EXT_INPUT_FRAMES))) {}

    std::optional<InputFrame> find(std::uint32_t index) const {
        const ig_input_frame* frame = frames_ != nullptr ? frames_->frame(&host_.raw(), index) : nullptr;
        return frame != nullptr ? std::optional<InputFrame>(*frame) : std::nullopt;
    }

    /// Throws if there is none.
    InputFrame get(std::uint32_t index) const {
        if (const auto frame = find(index)) {
            return *frame;
        }
        throw std::runtime_error("it has no frame to work on; use it in a scene");
    }

    double progress() const { return frames_ != nullptr ? frames_->progress(&host_.raw()) : 0; }

private:
    Host host_;
    const ig_input_frames* frames_;
};

namespace detail {

/// Its frame keeps the input's alpha, and shrinks if it is too slow.
class WithInputFrames : public Effect {
public:
    explicit WithInputFrames(Host host) : frames_(host) {}

    void layout(const Output& /*output*/, Layout& layout) override {
        layout.smooth = layout.adaptive = layout.transparent = true;
    }

protected:
    InputFrames frames_;
};

} // namespace detail

/// The base of a filter. Inherit its constructor with `using Filter::Filter;`, and read source() as you draw.
class Filter : public detail::WithInputFrames {
public:
    static constexpr Role role = Role::filter;
    using WithInputFrames::WithInputFrames;

    InputFrame source() const { return frames_.get(0); }
};

/// The base of a transition, likewise.
class Transition : public detail::WithInputFrames {
public:
    static constexpr Role role = Role::transition;
    using WithInputFrames::WithInputFrames;

    InputFrame from() const { return frames_.get(0); }
    InputFrame to() const { return frames_.get(1); }
    double progress() const { return frames_.progress(); }
};

} // namespace idleglow
