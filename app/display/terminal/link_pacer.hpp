// Decides when the terminal is ready for another frame.
#pragma once

#include "display/terminal/input_parser.hpp"

#include <chrono>
#include <deque>
#include <optional>

namespace glow {

/// SSH and the network can buffer many seconds of frames before a write is refused. So each frame ends with a
/// question, whose answer shows that it has been drawn, and only a few may be unanswered. A terminal that
/// never answers is not waited for.
class LinkPacer {
public:
    using Time = std::chrono::steady_clock::time_point;

    /// Starts afresh. This, `afterFrame` and `reminder` return bytes that must be sent.
    std::string_view greeting(Time now);
    std::string_view afterFrame(Time now);
    /// Call it now and then: after a long silence it asks again, in case an answer was lost.
    std::string_view reminder(Time now);

    void answered(Notice answer, Time now);
    bool ready(Time now) const;
    bool expectsAnswer() const { return roundTrip_ && !questions_.empty(); }

private:
    struct Question {
        Notice answer;
        Time asked;
    };

    std::deque<Question> questions_;
    std::optional<Time::duration> roundTrip_; ///< the shortest seen
    int window_ = 1;                          ///< how many frames may be unanswered
    bool drawn_ = false;
};

} // namespace glow
