// Takes the show through a playlist.
#pragma once

#include "engine/output.hpp"
#include "playback/content_resolver.hpp"
#include "playback/item_timer.hpp"
#include "playback/play_order.hpp"
#include "playback/scene_resolver.hpp"
#include "store/playlist.hpp"

#include <set>

namespace glow {

/// Of an item that is showing in `output`: its own, or else its effect's length, or else the playlist's.
double durationOfItem(const Playlist& playlist, std::size_t index, const Output& output);

/// One item, with its fade and its transition. Throws what is wrong with it.
SceneSelection selectionOfItem(const ContentResolver& resolver, const Playlist& playlist, std::size_t index,
                               OnMissing onMissing);

/// Its time is the output's, so it stands still while that is paused or rests. Each item is started ahead
/// of its time, and the one before stays until it has drawn. An item that fails is logged once, and passed
/// over.
class PlaylistPlayer : public std::enable_shared_from_this<PlaylistPlayer> {
public:
    /// It does nothing until start(). See PlayOrder for `seed` and `first`.
    PlaylistPlayer(Output& output, const ContentResolver& resolver, Playlist playlist, std::uint64_t seed,
                   std::size_t first);
    ~PlaylistPlayer();

    /// These call `done` once an item has drawn, or every one has failed.
    void start(const Done& done);
    void skip(int direction, const Done& done);
    /// Goes on with an edited list. What is showing keeps its time, even if it is no longer in the list.
    void edit(Playlist edited);
    /// Gives whatever is showing a whole item's time.
    void rewind();

    const Playlist& playlist() const { return playlist_; }
    std::size_t index() const { return order_.item(); }
    std::size_t position() const { return order_.position(); }
    /// These go by the present tempo, for an item that is counted in beats.
    double secondsInAll() const { return timer_.secondsInAll(length()); }
    double secondsLeft() const { return std::max(0.0, timer_.secondsLeft(length())); }
    /// Its time is up, but someone is playing.
    bool waiting() const { return waiting_; }

private:
    enum class Phase { selecting, showing, preloading, preloaded };

    double duration() const;
    ItemTimer::Length length() const { return {duration(), playlist_.beatsOf(playlist_.items[index()])}; }
    /// Drops the item that is preloaded, and ignores the end of any that is starting.
    void cancelNext();
    void resume();
    void select(PlayOrder order, int direction, std::size_t triesLeft, const Done& done);
    void preloadNext(std::size_t triesLeft);
    void runTimer(double seconds);
    void tick(double seconds);

    void logSkipped(std::size_t index, const Failure& why);

    Output& output_;
    const ContentResolver& resolver_;
    Playlist playlist_;
    PlayOrder order_;
    PlayOrder ahead_; ///< at the item that is preloaded
    Phase phase_ = Phase::selecting;
    unsigned turn_ = 0; ///< grows on each cancellation, so that older callbacks are ignored
    ItemTimer timer_;
    double announcedSeconds_ = 0;           ///< secondsInAll(), as clients last heard it
    std::optional<double> removedDuration_; ///< of an item that was taken out while it showed
    bool waiting_ = false;
    bool interrupted_ = false; ///< something else has been shown since its item was
    std::set<std::size_t> failing_;
    Subscription ticks_;
};

} // namespace glow
