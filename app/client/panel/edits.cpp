#include "client/panel/edits.hpp"

#include "model/json.hpp"
#include "model/param_values.hpp"

namespace glow {

Edits::Edits(CommandSink& show, Answer answered) : show_(show), answered_(std::move(answered)) {
    gap_.setSingleShot(true);
    gap_.setInterval(std::chrono::milliseconds(16)); // well within what a guest may send
    gap_.callOnTimeout([this] { sendNext(); });
}

void Edits::set(const std::string& id, const Value& value, bool alone) {
    if (queue_.empty() || queue_.back().alone || alone) {
        queue_.push_back({{}, alone});
    }
    queue_.back().values[id] = value;
    sendNext();
}

Values Edits::unanswered() const {
    Values values = flying_.value_or(Values());
    for (const Batch& batch : queue_) {
        for (const auto& [id, value] : batch.values) {
            values[id] = value;
        }
    }
    return values;
}

void Edits::discard() {
    queue_.clear();
    if (flying_) {
        flying_->clear();
    }
}

void Edits::sendNext() {
    if (flying_ || gap_.isActive() || queue_.empty()) {
        return;
    }
    flying_ = queue_.front().values;
    queue_.erase(queue_.begin());
    gap_.start();
    show_.call("params.set", {{"values", valuesToJson(*flying_)}},
               [this](const Json& state, const Outcome& outcome) {
                   flying_.reset();
                   answered_(state, outcome);
                   sendNext();
               });
}

} // namespace glow
