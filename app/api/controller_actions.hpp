// Changes the look for a MIDI controller or for OSC, either of which can send hundreds of messages a second.
#pragma once

#include "api/outputs.hpp"
#include "signals/knob.hpp"
#include "store/bindings.hpp"

namespace glow {

class ControllerActions {
public:
    ControllerActions(const CommandTable& table, Outputs& outputs) : table_(table), outputs_(outputs) {}

    /// Does nothing while the target is not showing.
    void apply(const ControlTarget& target, Knob& knob, double value);
    /// A parameter of the first output's main layer. A number is held within its range.
    void setParam(const std::string& id, Json value);
    /// While a call of one `kind` is under way, only the latest of those that follow is kept. Failures are
    /// logged.
    void call(const std::string& kind, const std::string& method, Json params);
    /// At most one line a second.
    void log(const std::string& problem);

private:
    struct Waiting {
        std::string method;
        Json params;
    };

    void applyToOpacity(const ServedOutput& served, const std::string& id, Knob& knob, double value);

    const CommandTable& table_;
    Outputs& outputs_;
    /// It names files only by their media ids.
    SessionPtr session_ = std::make_shared<Session>(Session{.link = Session::Link::broker});
    std::map<std::string, std::optional<Waiting>> underWay_; ///< by kind
    Clock::Time loggedAt_;
    std::shared_ptr<int> alive_ = std::make_shared<int>();
};

} // namespace glow
