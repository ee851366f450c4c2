// WCAG's definition of flashing, pixel by pixel and as plainly as can be. It shares nothing with the limiter.
#pragma once

#include "model/frame_sink.hpp"

namespace testing {

class FlashCounter {
public:
    /// Every picture is stretched to `screen`. Of cells it knows blanks and full and upper half blocks.
    explicit FlashCounter(glow::Size screen);

    void see(const glow::Picture& picture, double seconds);
    /// Whether over a quarter of some field, a third of the screen each way, has ever flashed more than three
    /// times within a second.
    bool failed() const { return failed_; }

private:
    struct State {
        double value = 0;
        bool qualifies = false;
    };
    struct Plot {
        void add(State state, double threshold, double seconds);

        std::optional<State> peak;
        std::optional<State> valley;
        std::vector<double> transitions;
    };

    bool tooWide(const std::vector<Plot>& plots, double seconds) const;

    glow::Size screen_;
    std::vector<Plot> general_;
    std::vector<Plot> red_;
    bool failed_ = false;
};

} // namespace testing
