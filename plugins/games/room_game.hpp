#pragma once

#include <idleglow/cpp/game.hpp>

namespace games {

using idleglow::Player;

/// What both games add to the SDK's: bots have played before the first frame, and every newcomer is reported.
class RoomGame : public idleglow::Game {
public:
    using Game::Game;

    void layout(const idleglow::Output& output, idleglow::Layout& layout) override {
        const bool first = rounds.seated().empty();
        Game::layout(output, layout);
        inTerminal = output.terminal;
        for (int count = 0; first && count < 60 * warmUpSeconds; ++count) {
            step({.delta = 1.0 / 60});
        }
    }

    void step(const idleglow::Time& time) override {
        occupants_.resize(rounds.seated().size(), bot);
        for (Player* player : rounds.seated()) {
            const std::int64_t occupant = player->bot ? bot : player->id;
            const std::int64_t before = std::exchange(occupants_[player->seat], occupant);
            if (before == added || (before != occupant && !player->bot)) {
                welcome(*player);
            }
        }
        Game::step(time);
    }

protected:
    /// Someone has taken a seat: a new one, or a bot's.
    virtual void welcome(Player& player) = 0;

    bool inCountdown() const { return rounds.phase() == idleglow::Rounds::Phase::countdown; }
    bool playing() const { return rounds.phase() == idleglow::Rounds::Phase::round; }

    /// size(), within a limit that keeps an absurdly long output cheap.
    idleglow::Point fieldSize() const { return {std::min(size().x, 600.0), std::min(size().y, 600.0)}; }

    void buzz(const Player& player, double seconds) const {
        if (!player.automatic()) {
            phones.buzz(player.id, seconds);
        }
    }

    /// Writes a player's name round `at`, or as near as keeps it on the screen.
    void writeName(const idleglow::Canvas& canvas, const Player& player, idleglow::Point at,
                   idleglow::TextStyle style) {
        style.maxWidth = 8 * style.height;
        const double half =
            std::min(0.32 * style.height * static_cast<double>(player.name.size()), style.maxWidth / 2);
        text(canvas, player.name, {std::clamp(at.x, half, size().x - half), at.y}, style);
    }

    bool inTerminal = false;
    int warmUpSeconds = 0; ///< that bots play before the first frame

private:
    static constexpr std::int64_t bot = -1;
    static constexpr std::int64_t added = -2;

    void enter(Player& player) final {
        occupants_.resize(rounds.seated().size(), bot);
        occupants_[player.seat] = added;
    }

    std::vector<std::int64_t> occupants_; ///< by seat: a player's id, `bot` or `added`
};

} // namespace games
