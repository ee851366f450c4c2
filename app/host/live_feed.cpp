#include "host/live_feed.hpp"

#include <cmath>
#include <utility>

namespace glow {

void LiveFeed::hear(const Sound* sound) { heard_ = {sound != nullptr, sound != nullptr ? *sound : Sound()}; }

void LiveFeed::nudge(const Descriptor& effect, Values values) {
    nudges_.clear();
    for (const Param& param : effect.params) {
        const auto value = values.find(param.id);
        const double* number = value == values.end() ? nullptr : std::get_if<double>(&value->second);
        if (number != nullptr && (param.type == ParamType::integer || param.type == ParamType::real)) {
            nudges_[param.id] = param.type == ParamType::integer ? std::round(*number) : *number;
        }
    }
}

void LiveFeed::addTo(wire::Advance& request) {
    if (listening_ && heard_ != sentHeard_) {
        sentHeard_ = heard_;
        request.heard = heard_;
    }
    if (!request.draw || nudges_ == sentNudges_) {
        return;
    }
    for (const auto& [id, value] : nudges_) {
        const auto sent = sentNudges_.extract(id);
        if (!sent || sent.mapped() != value) {
            request.nudges.push_back({id, std::get<double>(value)});
        }
    }
    for (const auto& left : std::exchange(sentNudges_, nudges_)) {
        request.released.push_back(left.first);
    }
}

void LiveFeed::startOver() {
    sentHeard_ = {};
    sentNudges_.clear();
    listening_ = false;
}

} // namespace glow
