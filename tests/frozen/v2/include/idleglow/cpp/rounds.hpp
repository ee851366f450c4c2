// Optional: the seats, the queue and the rounds of a game. It draws nothing: game.hpp does.
#pragma once

#include "players.hpp"

#include <cmath>
#include <functional>
#include <list>
#include <map>
#include <set>

namespace idleglow {

/// Someone who plays or waits to, or a bot.
struct Player {
    std::uint32_t id = 0; ///< means nothing for a bot
    bool bot = false;
    std::string name;
    Color color = 0;
    int seat = -1; ///< from 0, and the same for a whole round; -1 in the queue
    double score = 0;
    bool away = false;
    Point stick;          ///< from their pad or the arrow keys, no longer than 1
    bool pressed = false; ///< their button is down
    bool tapped = false;  ///< it went down since the last step
    double foundFor = 0;  ///< seconds for which their piece should still stand out
    std::string status;   ///< for their phone, during a round
    std::set<std::string, std::less<>> keys;

    /// Whether the game should steer for them.
    bool automatic() const { return bot || away; }
};

struct Rules {
    int seats = 2;
    int leastSeated = 2; ///< bots make up this number
    double roundSeconds = 90;
    std::string goal; ///< a few words that say what to do
};

class Rounds {
public:
    enum class Phase { lobby, countdown, round, results };
    static constexpr double lobbySeconds = 1;
    static constexpr double countdownSeconds = 3;
    static constexpr double resultsSeconds = 6;

    struct Events {
        std::function<void()> begun;          ///< everyone is seated, and the countdown starts
        std::function<void(Player&)> entered; ///< a new seat has been taken in a round that has begun
        std::function<void()> timeUp;         ///< it should call end()
    };

    Rounds(Host host, Rules given, Events events)
        : rules(std::move(given)), host_(host), phones_(host), events_(std::move(events)) {}

    /// By seat. They stay where they are until the next round begins.
    const std::vector<Player*>& seated() const { return seated_; }
    int waiting() const { return static_cast<int>(players_.size() - seated_.size()); }
    Phase phase() const { return phase_; }
    double secondsLeft() const { return left_; }
    const std::string& headline() const { return headline_; }
    bool anyoneSeated() const { return !std::ranges::all_of(seated_, &Player::bot); }

    void end(std::string headline) {
        if (phase_ == Phase::round) {
            headline_ = std::move(headline);
            enter(Phase::results, resultsSeconds);
        }
    }

    void input(const Input& input) {
        const auto found = people_.find(input.player);
        if (found == people_.end()) {
            if (input.type == Input::Type::join) {
                arrive({.id = input.player,
                        .name = phones_.name(input.player),
                        .color = input.color,
                        .foundFor = 3});
            }
            return;
        }
        Player& player = *found->second;
        if (input.type != Input::Type::leave) {
            control(player, input);
            return;
        }
        people_.erase(found);
        if (player.seat < 0) {
            players_.remove_if([&](const Player& each) { return &each == &player; });
        } else {
            player = {.bot = true,
                      .name = botFor(player.seat).name,
                      .color = player.color,
                      .seat = player.seat,
                      .score = player.score};
        }
    }

    /// Call it after the game's own step.
    void step(double seconds) {
        for (Player& player : players_) {
            player.tapped = false;
            player.foundFor = std::max(player.foundFor - seconds, 0.0);
        }
        // A keyboard never says that its player has gone.
        if (people_.contains(IG_PLAYER_LOCAL)) {
            Player& local = *people_.at(IG_PLAYER_LOCAL);
            localIdle_ = local.keys.empty() && !local.pressed && local.stick.x == 0 && local.stick.y == 0
                             ? localIdle_ + seconds
                             : 0;
            local.away = localIdle_ > 40;
        }
        unmarkOldest();
        left_ -= seconds;
        if (left_ <= 0) {
            moveOn();
        }
        untilPhones_ -= seconds;
        if (untilPhones_ <= 0) {
            untilPhones_ = 0.1;
            tellPhones();
        }
    }

    /// Seats everyone and starts the countdown. Bots need none.
    void begin() {
        players_.remove_if([](const Player& each) { return each.bot; });
        players_.sort([](const Player& one, const Player& other) { // those who have waited come first
            return std::pair(one.away, one.seat >= 0) < std::pair(other.away, other.seat >= 0);
        });
        while (std::ssize(players_) < rules.leastSeated) {
            players_.push_back(botFor(static_cast<int>(players_.size())));
        }
        seated_.clear();
        for (Player& player : players_) {
            player.score = 0;
            player.status.clear();
            player.seat = std::ssize(seated_) < rules.seats ? static_cast<int>(seated_.size()) : -1;
            if (player.seat >= 0) {
                seated_.push_back(&player);
            }
        }
        enter(Phase::countdown, countdownSeconds);
        events_.begun();
        if (!anyoneSeated()) {
            moveOn();
        }
    }

    Rules rules;

private:
    static Player botFor(int seat) {
        constexpr std::array names{"Bolt", "Pixel", "Widget", "Gizmo", "Sprocket", "Diode", "Rivet", "Servo"};
        const double hue = seat * 2.4 + 0.5;
        const auto channel = [hue](double offset) { return 0.66 + 0.34 * std::cos(hue - offset); };
        return {.bot = true,
                .name = std::string("Bot ") + names[static_cast<std::size_t>(seat) % names.size()],
                .color = rgb(channel(0), channel(2.09), channel(4.19))};
    }

    /// During a round or its countdown, a newcomer takes a bot's seat or a free one at once.
    void arrive(Player player) {
        const bool onlyBots = !anyoneSeated();
        const bool open = phase_ == Phase::round || phase_ == Phase::countdown;
        const auto bot = std::ranges::find_if(seated_, &Player::bot);
        if (open && bot != seated_.end() && !onlyBots) {
            player.seat = (*bot)->seat;
            people_[player.id] = *bot;
            **bot = std::move(player);
            return;
        }
        Player& added = players_.emplace_back(std::move(player));
        people_[added.id] = &added;
        if (onlyBots) { // nobody waits for a round of bots to end
            begin();
        } else if (open && std::ssize(seated_) < rules.seats) {
            added.seat = static_cast<int>(seated_.size());
            seated_.push_back(&added);
            events_.entered(added);
        }
    }

    static void control(Player& player, const Input& input) {
        using enum Input::Type;
        if (input.type == away || input.type == back) {
            player.away = input.type == away;
        } else if (input.type == find) {
            player.foundFor = 2.5;
        } else if (input.type == stick) {
            player.stick = {input.x, input.y};
        } else if (input.code == "Space") {
            player.pressed = input.type == keyDown;
            player.tapped = player.tapped || player.pressed;
        } else if (input.type == keyDown || input.type == keyUp) {
            player.keys.erase(std::string(input.code));
            if (input.type == keyDown) {
                player.keys.emplace(input.code);
            }
            const auto held = [&](const char* arrow, const char* letter) {
                return player.keys.contains(arrow) || player.keys.contains(letter) ? 1.0 : 0.0;
            };
            player.stick = {held("ArrowRight", "KeyD") - held("ArrowLeft", "KeyA"),
                            held("ArrowDown", "KeyS") - held("ArrowUp", "KeyW")};
        }
        const double length = std::max(std::hypot(player.stick.x, player.stick.y), 1.0);
        player.stick = {player.stick.x / length, player.stick.y / length};
    }

    /// More than a few players' rings would hide each other.
    void unmarkOldest() {
        constexpr std::size_t mostMarked = 6;
        std::vector<Player*> marked = seated_;
        std::erase_if(marked, [](const Player* each) { return each->foundFor == 0; });
        std::ranges::sort(marked, {},
                          [](const Player* each) { return std::pair(-each->foundFor, each->seat); });
        for (std::size_t index = mostMarked; index < marked.size(); ++index) {
            marked[index]->foundFor = 0;
        }
    }

    void enter(Phase phase, double seconds) {
        phase_ = phase;
        left_ = seconds;
        host_.setInRound(phase != Phase::lobby);
        for (const Player* player : seated_) {
            if (!player->bot && (phase == Phase::round || phase == Phase::results)) {
                phones_.buzz(player->id);
            }
        }
    }

    void moveOn() {
        switch (phase_) {
        case Phase::lobby: begin(); break;
        case Phase::countdown: enter(Phase::round, rules.roundSeconds); break;
        case Phase::round: events_.timeUp(); break;
        case Phase::results: enter(Phase::lobby, lobbySeconds); break;
        }
    }

    void tellPhones() {
        int ahead = 0;
        for (Player& player : players_) {
            if (player.bot) {
                continue;
            }
            player.name = phones_.name(player.id);
            const bool playing = phase_ == Phase::countdown || phase_ == Phase::round;
            const std::string status =
                player.seat < 0
                    ? (ahead++ < rules.seats
                           ? "You play in the next round"
                           : "It is full. You are number " + std::to_string(ahead) + " in the queue")
                : !playing              ? headline_
                : player.status.empty() ? rules.goal
                                        : player.status;
            phones_.setStatus(player.id, status);
            phones_.setScore(player.id, player.seat < 0 ? NAN : std::round(player.score));
        }
    }

    Host host_;
    Phones phones_;
    Events events_;
    std::list<Player> players_;               ///< in the order in which they will be seated
    std::map<std::uint32_t, Player*> people_; ///< by id
    std::vector<Player*> seated_;
    Phase phase_ = Phase::lobby;
    double left_ = 0;
    double untilPhones_ = 0;
    double localIdle_ = 0;
    std::string headline_;
};

} // namespace idleglow
