// The displays that the show is presented on, and the count of what they were given.
#pragma once

#include "model/frame_sink.hpp"
#include "model/listeners.hpp"

#include <chrono>
#include <deque>

namespace glow {

class Screens {
public:
    Screens();
    ~Screens();

    /// The sink gets the present picture at once, and then each new one until the subscription is dropped.
    [[nodiscard]] Subscription attach(FrameSink& sink);

    void present(const Picture& picture, const Rect& changed);
    void setProgress(const std::optional<Progress>& progress);
    void setInvitation(const std::optional<Invitation>& invitation);

    void setDark(bool dark);
    /// From 0 to 1. This and the next act on the present picture at once.
    void setBrightness(double brightness);
    void setFlashLimit(bool limited);

    double brightness() const { return brightness_; }
    bool flashLimit() const { return flashLimit_; }
    /// As the displays get it: dimmed, and with its flashes limited.
    const Picture& picture() const { return picture_; }
    const Overlay& overlay() const { return overlay_; }
    std::uint64_t framesPresented() const { return frames_; }
    /// Over the last two seconds.
    double framesPerSecond() const;

private:
    struct Filters;

    void annotate(const Overlay& overlay);
    void refresh();
    void filter(const Rect& changed);

    ListenersOf<const Rect&> presented_;
    Listeners annotated_;
    std::unique_ptr<Filters> filters_;
    Picture given_;
    Picture picture_;
    Overlay overlay_;
    double brightness_ = 1;
    bool flashLimit_ = false;
    std::uint64_t frames_ = 0;
    std::deque<std::chrono::steady_clock::time_point> recent_;
};

} // namespace glow
