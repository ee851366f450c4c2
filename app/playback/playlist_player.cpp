#include "playback/playlist_player.hpp"

#include "base/text.hpp"

namespace glow {
namespace {

constexpr double preloadLeadSeconds = 10;
constexpr double longestRoundSeconds = 600;
/// Someone who has not touched anything for this long has stopped playing.
constexpr double playPauseSeconds = 10;

} // namespace

double durationOfItem(const Playlist& playlist, std::size_t index, const Output& output) {
    const double length = output.mainSlot().pacing().length;
    return playlist.items[index].duration.value_or(
        length > 0 ? std::clamp(length, Playlist::minDuration, Playlist::maxDuration) : playlist.duration);
}

SceneSelection selectionOfItem(const ContentResolver& resolver, const Playlist& playlist, std::size_t index,
                               OnMissing onMissing) {
    const PlaylistItem& item = playlist.items[index];
    SceneSelection selection = resolveContent(resolver, item.content, onMissing);
    selection.fade = std::min(item.fade.value_or(playlist.fade), item.duration.value_or(playlist.duration));
    selection.transient = true;
    if (playlist.covers && selection.plain && item.content.preset.empty()) {
        resolver.applyCover(selection.layers.front().selection);
    }
    if (!item.filter.empty() && (onMissing == OnMissing::fail || resolver.effects.find(item.filter))) {
        addFilter(selection, resolver.effects.get(item.filter));
    }
    if (const std::string& id = item.transition.empty() ? playlist.transition : item.transition;
        !id.empty()) {
        try {
            selection.transition = transitionNamed(resolver.effects, id);
        } catch (const Failure& failure) {
            if (onMissing == OnMissing::fail) {
                throw;
            }
            logLine("the playlist " + inQuotes(playlist.name) +
                    " fades without its transition: " + failure.what());
        }
    }
    return selection;
}

PlaylistPlayer::PlaylistPlayer(Output& output, const ContentResolver& resolver, Playlist playlist,
                               std::uint64_t seed, std::size_t first)
    : output_(output), resolver_(resolver), playlist_(std::move(playlist)),
      order_(playlist_.items.size(), playlist_.shuffle, seed, first), ahead_(order_),
      ticks_(output.ticked.add([this](double seconds) { tick(seconds); })) {}

PlaylistPlayer::~PlaylistPlayer() {
    if (phase_ == Phase::preloading || phase_ == Phase::preloaded) {
        output_.scene.dropPreloaded();
    }
}

double PlaylistPlayer::duration() const {
    return removedDuration_.value_or(durationOfItem(playlist_, index(), output_));
}

void PlaylistPlayer::start(const Done& done) { select(order_, 1, playlist_.items.size(), done); }

void PlaylistPlayer::skip(int direction, const Done& done) {
    PlayOrder order = phase_ == Phase::selecting ? ahead_ : order_; // two quick presses move by two
    order.step(direction);
    select(order, direction, playlist_.items.size(), done);
}

void PlaylistPlayer::cancelNext() {
    ++turn_;
    output_.scene.dropPreloaded();
    phase_ = Phase::showing;
}

void PlaylistPlayer::resume() {
    cancelNext();
    timer_ = {};
    removedDuration_.reset();
    runTimer(0);
    announcedSeconds_ = secondsInAll();
    waiting_ = false;
    interrupted_ = false;
}

void PlaylistPlayer::edit(Playlist edited) {
    const std::vector<PlaylistItem>& items = edited.items;
    const std::size_t was = index();
    const std::string title = playlist_.items[was].title();
    std::optional<std::size_t> now;
    const auto distance = [was](std::size_t place) { return std::max(place, was) - std::min(place, was); };
    for (std::size_t place = 0; place < items.size(); ++place) {
        now = items[place].title() == title && (!now || distance(place) < distance(*now)) ? place : now;
    }
    // As when its preset or its scene is renamed.
    const bool replaced = !now && items.size() == playlist_.items.size() &&
                          items[was].content.effect == playlist_.items[was].content.effect;
    if (!now && !replaced) {
        removedDuration_ = duration();
        interrupted_ = true;
    }
    // After a removal, the item that took its place comes next.
    const std::size_t before = (std::min(was, items.size()) + items.size() - 1) % items.size();
    order_.edit(items.size(), edited.shuffle, now.value_or(replaced ? was : before));
    ahead_ = order_;
    playlist_ = std::move(edited);
    failing_.clear();
    if (phase_ == Phase::selecting) {
        return; // its end goes on from there
    }
    cancelNext();
}

void PlaylistPlayer::rewind() {
    resume();
    interrupted_ = true;
}

void PlaylistPlayer::logSkipped(std::size_t index, const Failure& why) {
    if (failing_.insert(index).second) {
        logLine("the playlist " + inQuotes(playlist_.name) + " passes over " +
                inQuotes(playlist_.items[index].title()) + ": " + why.what());
    }
}

void PlaylistPlayer::select(PlayOrder order, int direction, std::size_t triesLeft, const Done& done) {
    resume();
    phase_ = Phase::selecting;
    ahead_ = std::move(order);
    const Done ended = [this, weak = weak_from_this(), turn = turn_, direction, triesLeft,
                        done](const Outcome& outcome) {
        const auto self = weak.lock();
        if (!self || turn != turn_) {
            done(outcome);
        } else if (!outcome) {
            order_ = ahead_;
            failing_.erase(index());
            resume();
            output_.announce();
            done({});
        } else if (triesLeft > 1 && outcome->kind != Failure::Kind::overtaken && !output_.scene.selecting()) {
            logSkipped(ahead_.item(), *outcome);
            ahead_.step(direction);
            select(ahead_, direction, triesLeft - 1, done);
        } else {
            rewind();
            done(outcome->within("the playlist " + inQuotes(playlist_.name)));
        }
    };
    std::optional<SceneSelection> selection;
    try {
        selection = selectionOfItem(resolver_, playlist_, ahead_.item(), OnMissing::leaveOut);
    } catch (const Failure& failure) {
        ended(failure);
        return;
    }
    output_.scene.show(*selection, ended);
}

void PlaylistPlayer::preloadNext(std::size_t triesLeft) {
    for (phase_ = Phase::preloading; triesLeft > 0; --triesLeft) {
        ahead_.step(1);
        if (ahead_.item() == index() && !interrupted_) {
            continue;
        }
        try {
            output_.scene.preload(
                selectionOfItem(resolver_, playlist_, ahead_.item(), OnMissing::leaveOut),
                [this, weak = weak_from_this(), turn = turn_, triesLeft](const Outcome& outcome) {
                    if (const auto self = weak.lock(); self && turn == turn_ && outcome) {
                        logSkipped(ahead_.item(), *outcome);
                        preloadNext(triesLeft - 1);
                    } else if (self && turn == turn_) {
                        phase_ = Phase::preloaded;
                    }
                });
            return;
        } catch (const Failure& failure) {
            logSkipped(ahead_.item(), failure);
        }
    }
    phase_ = Phase::preloaded; // with nothing, so what is showing gets another turn
}

void PlaylistPlayer::runTimer(double seconds) {
    timer_.tick(seconds, length(), length().beats > 0 ? output_.scene.tempo() : Tempo());
}

void PlaylistPlayer::tick(double seconds) {
    runTimer(seconds);
    if (length().beats > 0 && std::abs(secondsInAll() / announcedSeconds_ - 1) > 0.05) { // a new tempo
        announcedSeconds_ = secondsInAll();
        output_.announce();
    }
    if (phase_ == Phase::showing && secondsLeft() <= std::min(preloadLeadSeconds, duration() / 2)) {
        ahead_ = order_;
        // A shuffled lap can end and another begin before every item has come up.
        preloadNext(playlist_.items.size() * (playlist_.shuffle ? 2 : 1));
    }
    if (phase_ != Phase::preloaded || !timer_.due() || output_.scene.selecting()) {
        return;
    }
    const double overtime = -timer_.secondsLeft(length());
    const bool played = playlist_.wait > 0 && overtime < playlist_.wait &&
                        output_.scene.untouchedSeconds() < playPauseSeconds;
    if (played || (output_.scene.inRound() && overtime < longestRoundSeconds)) {
        if (!std::exchange(waiting_, true)) {
            output_.announce();
        }
        return;
    }
    const bool stillInterrupted = interrupted_;
    const bool taken = output_.scene.showPreloaded();
    if (taken) {
        order_ = ahead_;
        failing_.erase(index());
    }
    resume();
    interrupted_ = stillInterrupted && !taken;
    output_.announce();
}

} // namespace glow
