#include "light_trails.hpp"

namespace games {

using idleglow::withAlpha;

void LightTrails::draw(const idleglow::Canvas& canvas, const idleglow::Bitmap& target) {
    const double scale = target.width / size().x;
    painter_.paint(target, scale, arenaOrigin, *arena_, colors_);
    const Brush brush(target, scale, arenaOrigin * scale);
    const Point low = arena_->low();
    const Point high = arena_->high();
    const Color wall =
        idleglow::blend(0xFF6C8CFF, 0xFFFF4060, arena_->seconds() - Arena::closesAfterSeconds + 1.5);
    const std::array<Point, 5> corners{low, {high.x, low.y}, high, {low.x, high.y}, low};
    for (int side = 0; side < 4; ++side) {
        brush.line(corners[side], corners[side + 1], 0.8, withAlpha(wall, 0.2));
        brush.line(corners[side], corners[side + 1], 0.25, wall);
    }
    sparks_.draw(brush);
    for (const Player* player : rounds.seated()) {
        if (player->seat < std::ssize(riderIndex_)) {
            drawRider(canvas, brush, *player);
        }
    }
    drawScores(canvas);
    if (stage_ == Stage::won && playing()) {
        text(canvas, banner_, {size().x / 2, size().y * 0.25},
             {.height = 7, .color = bannerColor_, .maxWidth = size().x - 10, .outline = 0.8});
    }
}

void LightTrails::drawRider(const idleglow::Canvas& canvas, const Brush& brush, const Player& player) {
    const Rider& rider = riderOf(player);
    const double head = arena_->scale();
    const bool waits = stage_ == Stage::ready || rider.safeFor > 0;
    if (player.foundFor > 0 && (rider.alive || !rider.trail.empty())) {
        label(canvas, player, arenaOrigin + rider.at, 2.5 * head);
    }
    if (!rider.alive) {
        return;
    }
    brush.haze(rider.at, 4.5 * head, withAlpha(player.color, 0.5));
    if (waits) {
        const Point tip = rider.at + direction(rider.heading) * (7 * head);
        brush.line(rider.at, tip, 0.3 * head, player.color);
        for (const double side : {-0.6, 0.6}) {
            brush.line(tip, tip - direction(rider.heading + side) * (2.4 * head), 0.3 * head, player.color);
        }
    }
    brush.disc(rider.at, (player.bot ? 1.1 : 1.5) * head, player.color);
    brush.disc(rider.at, (player.bot ? 0.7 : 1) * head, white);
    // In a terminal, a name would hide the trails under it.
    if (!player.bot && player.foundFor <= 0 && (waits || (arena_->alive() <= 16 && !inTerminal))) {
        const double height = (waits ? 4 : 2.2) * std::max(head, waits ? 0.55 : 1.0);
        const double side = waits && std::sin(rider.heading) < -0.2 ? 1 : -1;
        writeName(canvas, player, arenaOrigin + rider.at + Point{0, side * (2 * head + 0.7 * height)},
                  {.height = height, .color = player.color});
    }
}

void LightTrails::drawScores(const idleglow::Canvas& canvas) {
    const double entryWidth = inTerminal ? 42 : 30;
    constexpr double y = 3.9;
    text(canvas, "Heat " + std::to_string(heat_) + "/" + std::to_string(std::max(heats_, heat_)), {2, y},
         {.height = 3.4, .color = 0xFFC4CCE8, .anchor = 0});
    std::vector<Player*> best = ranking();
    best.resize(std::min(best.size(), static_cast<std::size_t>((fieldSize().x - 25) / entryWidth)));
    double x = fieldSize().x - entryWidth * static_cast<double>(best.size());
    for (const Player* player : best) {
        text(canvas, player->name, {x + entryWidth - 9.5, y},
             {.height = 3.2, .color = player->color, .anchor = 1, .maxWidth = entryWidth - 10.5});
        text(canvas, std::to_string(std::lround(player->score)), {x + entryWidth - 8, y},
             {.height = 3.2, .anchor = 0});
        x += entryWidth;
    }
}

} // namespace games
