// The user's changes to parameters, on their way to the show.
#pragma once

#include "model/command_sink.hpp"
#include "model/value.hpp"

#include <QTimer>

namespace glow {

/// One params.set is in flight at a time, and the latest values follow it. Until the show has answered, the
/// user's own value is the one to display, so that the echo of an older one never moves a control back.
class Edits {
public:
    /// `answered` gets each request's answer. `show` must not answer once this has gone.
    Edits(CommandSink& show, Answer answered);

    /// `alone` is for a trigger, each press of which counts, and for a file, whose failure must not take
    /// other values with it.
    void set(const std::string& id, const Value& value, bool alone);
    Values unanswered() const;
    /// Forgets them all, since they were meant for a look that has gone.
    void discard();

private:
    struct Batch {
        Values values;
        bool alone = false;
    };

    void sendNext();

    CommandSink& show_;
    Answer answered_;
    std::vector<Batch> queue_;
    std::optional<Values> flying_;
    QTimer gap_;
};

} // namespace glow
