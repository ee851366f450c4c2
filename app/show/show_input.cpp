// How players' input reaches the effects of a show.
#include "show/performance.hpp"
#include "show/show.hpp"

#include <algorithm>
#include <limits>

namespace glow {

PlayerId Show::addPlayer(bool guest) {
    const PlayerId player = players_.add(guest);
    if (guest) {
        pass(players_.accept({.type = Input::Type::join, .player = player}));
    }
    return player;
}

void Show::give(const Input& input) {
    // While nothing takes input, letting only releases through bounds what can pile up.
    const bool stalled =
        paused_ || (current_ && current_->running.congested() && players_.isGuest(input.player));
    if (!stalled || input.type == Input::Type::keyUp || input.type == Input::Type::pointerUp) {
        touchedAt_ = answers(input) ? seconds_ : touchedAt_;
        pass(players_.accept(input));
    }
}

bool Show::answers(const Input& input) const {
    return current_ && input.type != Input::Type::join && isTakenBy(effect()->descriptor.controls, input);
}

double Show::untouchedSeconds() const {
    const auto held = [this](const Input& input) {
        return input.type != Input::Type::tilt && answers(input);
    };
    return std::ranges::any_of(players_.recap(), held) ? 0
           : touchedAt_                                ? seconds_ - *touchedAt_
                                                       : std::numeric_limits<double>::infinity();
}

void Show::release(PlayerId player) { pass(players_.releaseAll(player)); }

void Show::removePlayer(PlayerId player) { pass(players_.remove(player)); }

void Show::pass(const std::vector<Input>& inputs) {
    for (Performance* stage : {current_.get(), incoming_.get()}) {
        for (std::size_t index = 0; stage != nullptr && index < inputs.size(); ++index) {
            stage->give(inputs[index]);
        }
    }
    if (current_ && current_->running.congested() && !current_->running.busy()) {
        current_->running.set({}, [](const Outcome&) {}); // no frame is coming to carry the input
    }
}

} // namespace glow
