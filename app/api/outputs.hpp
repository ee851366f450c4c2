// A show's outputs: which of them a call acts on, where each player plays, and which share one picture.
#pragma once

#include "api/roster.hpp"
#include "api/served_output.hpp"
#include "engine/shared_signals.hpp"

namespace glow {

Argument outputArgument();

class Outputs {
public:
    explicit Outputs(CommandTable& table);
    ~Outputs();

    /// It must outlive this. The rows of the first go into the table, each with the argument `output`.
    void add(ServedOutput& served);
    const std::vector<ServedOutput*>& all() const { return all_; }
    ServedOutput& first() const { return *all_.front(); }
    /// Null if none of that name is in use.
    ServedOutput* find(const std::string& name) const;
    ServedOutput& of(const Session& session) const;
    /// Throws if it names one that is not there.
    ServedOutput& of(const Call& call) const;

    /// Makes the session a player on its own output: the one of its number, who may have been away.
    void join(const SessionPtr& session);
    /// Lets go of all that it holds.
    void release(const Session& session) const;
    /// Takes its preview away, and its player, unless they `mayReturn`.
    void leave(const SessionPtr& session, bool mayReturn = false);
    /// Every player who has dropped out loses their place at once.
    void removeAway();
    /// One who is there or away. See Roster::rename().
    void rename(PlayerId player, const std::string& name, bool byOwner);
    /// The one whose scene is seen on it.
    ServedOutput& sourceOf(ServedOutput& served) const;

    Roster roster;
    SharedSignals signals;
    ListenersOf<ServedOutput&> added;

private:
    void passOn(std::size_t row, const Call& call) const;
    void seat(const Session& session, Scene& scene) const;
    /// Puts its player in the scene that its output shows, and in no other. Returns that scene.
    Scene& moveToOwnOutput(const Session& session) const;
    void removePlayer(PlayerId player, const ServedOutput* except = nullptr) const;
    void removeExpired(Clock::Time now);
    void shareEqualPictures();

    CommandTable& table_;
    std::vector<ServedOutput*> all_;
    std::set<SessionPtr> players_;
    QTimer expiring_;
    QTimer comparing_;
    std::vector<Subscription> subscriptions_;
};

} // namespace glow
