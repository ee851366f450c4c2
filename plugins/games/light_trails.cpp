#include "light_trails.hpp"

#include "trail_bot.hpp"

namespace games {

namespace {

/// As "at the top left". `share` is each way from 0 to 1.
std::string placeName(Point share) {
    constexpr std::array names{"at the top left",    "at the top",    "at the top right",
                               "on the left",        "in the middle", "on the right",
                               "at the bottom left", "at the bottom", "at the bottom right"};
    const auto third = [](double part) { return std::clamp(static_cast<int>(3 * part), 0, 2); };
    return names[3 * third(share.y) + third(share.x)];
}

} // namespace

void LightTrails::declare(idleglow::Declaration<LightTrails>& effect) {
    effect.about("ig-light-trails", "Light trails",
                 "A game for a room: steer a line of light, touch nothing, and be the last one left.");
    effect.credit("The idleglow authors", "MIT");
    declareGame(effect);
    effect.addInt("heats", &LightTrails::heats_, 4, 1, 10)
        .label("Heats")
        .help("How many heats make a round; each lasts up to half a minute.");
    effect.addFloat("speed", &LightTrails::pace_, 1, 0.5, 2)
        .label("Speed")
        .unit("×")
        .help("Slower is kinder to beginners and to a slow network.");
    effect
        .addInt(
            "riders", [](LightTrails& self, int count) { self.rounds.rules.leastSeated = count; }, 7, 2, 64)
        .label("Least riders")
        .help("Bots make up this number, from the next round.");
    effect.addCoverPreset("busy", {"riders=12"});
}

LightTrails::LightTrails(idleglow::Host given)
    : RoomGame(given, {.seats = 64, .roundSeconds = 3600, .goal = "Steer. Touch nothing!"}) {
    showsClock = false;
    warmUpSeconds = 6;
}

void LightTrails::startRound() {
    heat_ = 1;
    startHeat();
    stageLeft_ = std::min(stageLeft_, 1.0); // the countdown comes first
}

void LightTrails::startHeat() {
    const auto crowd = static_cast<int>(rounds.seated().size());
    arena_.emplace(fieldSize() - arenaOrigin - Point{arenaOrigin.x, arenaOrigin.x}, crowd, random.next());
    painter_.forget();
    riderIndex_.clear();
    colors_.clear();
    for (Player* player : rounds.seated()) {
        riderIndex_.push_back(player->seat);
        colors_.push_back(player->color);
        const Point at = riderOf(*player).at;
        player->status = "You start " + placeName({at.x / arena_->high().x, at.y / arena_->high().y});
    }
    stage_ = Stage::ready;
    stageLeft_ = rounds.anyoneSeated() ? 2.5 : 0.6;
}

void LightTrails::welcome(Player& player) {
    const bool hasRider = player.seat < std::ssize(riderIndex_);
    if (stage_ == Stage::ready && hasRider) {
        colors_[riderIndex_[player.seat]] = player.color;
        return;
    }
    if (inCountdown()) { // the riders' size must suit the new crowd
        startRound();
        return;
    }
    if (hasRider) {
        riderOf(player).alive = false;
    }
    riderIndex_.resize(std::max<std::size_t>(riderIndex_.size(), player.seat + 1));
    riderIndex_[player.seat] = arena_->addLate();
    colors_.push_back(player.color);
    // Near the end of a heat, a safe newcomer would take the win.
    const bool rides = stage_ != Stage::won && arena_->seconds() < Arena::closesAfterSeconds - 3;
    riderOf(player).alive = rides;
    player.status = rides ? "" : "You ride in the next heat, in a few seconds";
}

void LightTrails::play(double seconds) {
    stageLeft_ -= seconds;
    if (stage_ == Stage::racing) {
        const bool onlyBotsLeft =
            rounds.anyoneSeated() && std::ranges::none_of(rounds.seated(), [&](Player* each) {
                return !each->automatic() && riderOf(*each).alive;
            });
        for (int count = onlyBotsLeft ? 3 : 1; count > 0 && stage_ == Stage::racing; --count) {
            race(seconds * pace_);
        }
    } else if (stageLeft_ > 0) {
        return;
    } else if (stage_ == Stage::ready) {
        stage_ = Stage::racing;
        for (Player* player : rounds.seated()) {
            player->status.clear();
            buzz(*player, 0.1);
        }
    } else if (heat_ >= heats_) {
        endRound(verdict());
    } else {
        ++heat_;
        startHeat();
    }
}

void LightTrails::race(double seconds) {
    const double skill = rounds.anyoneSeated() ? 0.3 : 1;
    const unsigned ticksPerChoice = rounds.anyoneSeated() ? 10 : 4;
    ++ticks_;
    for (const Player* player : rounds.seated()) {
        const int index = riderIndex_[player->seat];
        if (!player->automatic()) {
            arena_->steer(index, player->stick);
        } else if (riderOf(*player).alive && (ticks_ + index) % ticksPerChoice == 0) {
            riderOf(*player).turn = chooseTurn(*arena_, index, skill);
        }
    }
    if (const std::vector<int> crashed = arena_->step(seconds); !crashed.empty()) {
        crash(crashed);
    }
    if (arena_->alive() <= 1) {
        finishHeat();
    }
}

void LightTrails::crash(const std::vector<int>& riders) {
    const int left = arena_->alive();
    for (Player* player : rounds.seated()) {
        if (riderOf(*player).alive) {
            player->score += static_cast<double>(riders.size());
            player->status = std::to_string(left) + " left. Keep going!";
        } else if (std::ranges::count(riders, riderIndex_[player->seat]) > 0) {
            player->status = "Crashed: number " + std::to_string(left + 1) + " in this heat";
            buzz(*player, 0.4);
            for (int count = 0; count < 60 * arena_->scale(); ++count) {
                sparks_.add({.at = riderOf(*player).at,
                             .velocity = direction(random.uniform(0, fullTurn)) *
                                         (random.uniform(5, 55) * arena_->scale()),
                             .radius = 0.25,
                             .color = idleglow::blend(player->color, white, random.uniform(0, 0.6)),
                             .seconds = random.uniform(0.5, 1.3)});
            }
        }
    }
}

void LightTrails::finishHeat() {
    stage_ = Stage::won;
    stageLeft_ = 2.2;
    banner_ = "Nobody is left";
    bannerColor_ = white;
    for (Player* player : rounds.seated()) {
        if (riderOf(*player).alive) {
            const int bonus = std::max(static_cast<int>(rounds.seated().size()) / 4, 2);
            player->score += bonus;
            player->status = "You win the heat! +" + std::to_string(bonus);
            buzz(*player, 0.15);
            banner_ = player->name + " wins the heat";
            bannerColor_ = player->color;
        }
    }
}

void LightTrails::animate(double seconds) {
    for (const Player* player : rounds.seated()) {
        if (stage_ == Stage::ready && length(player->stick) > 0.25) {
            double& heading = riderOf(*player).heading;
            heading += 12 * seconds * std::remainder(angleOf(player->stick) - heading, fullTurn);
        }
    }
    arena_->fade(seconds);
    for (std::size_t index = 0; index < colors_.size(); ++index) {
        if (const Rider& rider = arena_->riders[index]; !rider.alive && rider.lit > 0) {
            sparks_.add({.at = rider.trail[rider.lit - 1],
                         .velocity = direction(random.uniform(0, fullTurn)) * random.uniform(2, 12),
                         .radius = 0.22,
                         .color = colors_[index],
                         .seconds = 0.7});
        }
    }
    sparks_.step(seconds);
}

} // namespace games
