#include "town_fire.hpp"

namespace games {

void TownFire::declare(idleglow::Declaration<TownFire>& effect) {
    effect.about(
        "ig-town-fire", "Town fire",
        "A game for a room: everyone is a firefighter, and together you keep the Doom fire from a town.");
    effect.credit("The idleglow authors", "MIT");
    declareGame(effect);
    effect.addInt("first_night", &TownFire::firstNight_, 1, 1, 10)
        .label("First night")
        .help("How hard it starts, from the next round; each night that you win brings a harder one.");
    effect
        .addInt(
            "crew", [](TownFire& self, int count) { self.rounds.rules.leastSeated = count; }, 3, 1, 64)
        .label("Least crew")
        .help("Bots make up this number, from the next round.");
    effect.addCoverPreset("inferno", {"first_night=4", "crew=6"});
}

TownFire::TownFire(idleglow::Host given)
    : RoomGame(given, {.seats = 64, .roundSeconds = Blaze::nightSeconds, .goal = "Run to the fires!"}) {
    warmUpSeconds = 3;
}

void TownFire::startRound() {
    if (std::exchange(withPeople_, rounds.anyoneSeated()) != rounds.anyoneSeated()) {
        nightsWon_ = 0;
    }
    night_ = firstNight_ + nightsWon_;
    townWidth_ = fieldSize().x;
    blaze_.emplace(fieldSize() - townOrigin, static_cast<int>(rounds.seated().size()), night_, random.next());
    flames_.emplace(fieldSize() * (1 / plotWidth()), townOrigin * (1 / plotWidth()), random.next());
    bots_ = {};
    painter_.forget();
    smoke_.clear();
}

void TownFire::welcome(Player& player) {
    if (player.seat < std::ssize(blaze_->crew)) {
        blaze_->crew[player.seat] = {.at = blaze_->crew[player.seat].at};
    } else if (inCountdown()) { // the town's size must suit the new crowd
        startRound();
    } else {
        blaze_->addFirefighter();
    }
}

void TownFire::play(double seconds) {
    // Beside people, bots are slow, so that they leave the work that matters.
    const double reactionSeconds = withPeople_ ? 2 : 0.3;
    const double effort = withPeople_ ? 0.5 : 0.75;
    for (const Player* player : rounds.seated()) {
        blaze_->crew[player->seat].stick =
            player->automatic() ? bots_.steer(*blaze_, player->seat, seconds, reactionSeconds) * effort
                                : player->stick;
    }
    const std::vector<Firefighter> before = blaze_->crew;
    blaze_->step(seconds);
    const int fires = blaze_->fires();
    for (Player* player : rounds.seated()) {
        player->score = 10 * blaze_->crew[player->seat].doused;
        tellPhone(*player, before[player->seat], fires);
    }
    addSmoke(seconds);
    if (blaze_->lost()) {
        nightsWon_ = 0;
        endRound("The town is lost");
    }
}

std::string TownFire::verdict() {
    ++nightsWon_;
    for (Plot& plot : blaze_->town.plots) {
        plot.fire = 0;
    }
    return std::to_string(std::lround(100 * blaze_->town.standing())) + "% of the town is saved!";
}

void TownFire::tellPhone(Player& player, const Firefighter& before, int fires) {
    const Firefighter& fighter = blaze_->crew[player.seat];
    if (fighter.water <= 0) {
        player.status = "Out of water! Run to a blue pond";
    } else {
        player.status = "Water " + std::to_string(20 * static_cast<int>(std::ceil(5 * fighter.water))) +
                        "%. " +
                        (fighter.spraying >= 0 ? "Spraying"
                         : fires > 0           ? "Run to a fire!"
                                               : "Watch the sky");
    }
    if (fighter.water <= 0 && before.water > 0) {
        buzz(player, 0.4);
    } else if (std::ranges::count(blaze_->putOut, fighter.spraying) > 0) {
        buzz(player, 0.06);
    }
}

void TownFire::addSmoke(double seconds) {
    const auto puff = [&](Point at, double radius, Color color, double lasts) {
        const Point drift{random.uniform(-0.2, 0.2) + 0.25 * blaze_->wind.x, random.uniform(-0.7, -0.35)};
        smoke_.add(
            {.at = at, .velocity = drift, .radius = radius, .color = color, .seconds = lasts, .smoke = true});
    };
    for (const Plot& plot : blaze_->town.plots) {
        if (random.uniform() < 2 * plot.fire * seconds) {
            puff(plot.at - Point{0, 0.65}, 0.36, 0x60484048, 2);
        }
    }
    for (const Firefighter& fighter : blaze_->crew) {
        if (fighter.spraying >= 0 && random.uniform() < 5 * seconds) {
            puff(blaze_->town.plots[fighter.spraying].at, 0.26, 0x80E0ECF8, 0.9);
        }
    }
    for (const int plot : blaze_->putOut) {
        for (int count = 0; count < 12; ++count) {
            smoke_.add({.at = blaze_->town.plots[plot].at,
                        .velocity = direction(count * fullTurn / 12) * 2.2,
                        .radius = 0.025,
                        .color = 0xFFB8ECFF,
                        .seconds = 0.6});
        }
    }
}

void TownFire::animate(double seconds) {
    if (!playing()) {
        blaze_->embers.clear();
        for (Firefighter& fighter : blaze_->crew) {
            fighter.spraying = -1;
            fighter.stick = {};
        }
    }
    if (++ticks_ % 2 == 0) {
        flames_->step(*blaze_);
    }
    smoke_.step(seconds);
}

} // namespace games
