// A whole game for two: each has a bat, and the first to five wins. Anyone else waits in the queue.
#include <idleglow/cpp/game.hpp>
#include <idleglow/idleglow.hpp>

using idleglow::Player;
using idleglow::Point;

struct Tennis : idleglow::Game {
    static constexpr double reach = 9; // from the middle of a bat to its end
    static constexpr double inset = 6; // from a bat to its edge of the picture

    std::array<double, 2> bats{};
    Point ball;
    Point speed;

    static void declare(idleglow::Declaration<Tennis>& effect) {
        effect.about("tennis", "Tennis", "Two bats and a ball.");
        declareGame(effect);
    }

    explicit Tennis(idleglow::Host given)
        : Game(given, {.seats = 2, .roundSeconds = 60, .goal = "First to five"}) {}

    double batX(int seat) const { return seat == 0 ? inset : size().x - inset; }

    void serve(int towards) {
        ball = {size().x / 2, size().y / 2};
        speed = {towards == 0 ? -55.0 : 55.0, random.uniform(-30, 30)};
    }

    void startRound() override {
        bats.fill(size().y / 2);
        serve(0);
    }

    void play(double seconds) override {
        ball = {ball.x + speed.x * seconds, ball.y + speed.y * seconds};
        if (ball.y < 2 || ball.y > size().y - 2) {
            speed.y = std::copysign(speed.y, size().y / 2 - ball.y);
        }
        for (Player* player : rounds.seated()) {
            double& bat = bats.at(player->seat);
            const double push =
                player->automatic() ? std::clamp((ball.y - bat) / 8, -0.35, 0.35) : player->stick.y;
            bat = std::clamp(bat + push * 100 * seconds, reach, size().y - reach);
            meet(*player, bat);
        }
    }

    // The ball comes back from the bat, or else the other player scores.
    void meet(const Player& player, double bat) {
        const double outwards = player.seat == 0 ? -1 : 1;
        const double beyond = (ball.x - batX(player.seat)) * outwards;
        if (beyond > -3 && beyond < 2 && speed.x * outwards > 0 && std::abs(ball.y - bat) < reach + 2) {
            speed = {std::clamp(speed.x * -1.08, -240.0, 240.0),
                     (ball.y - bat) * 8 + random.uniform(-20, 20)};
        } else if (beyond > inset) {
            Player& winner = *rounds.seated().at(1 - player.seat);
            serve(player.seat);
            if (!player.bot) {
                phones.buzz(player.id);
            }
            if (++winner.score == 5) {
                endRound(winner.name + " wins");
            }
        }
    }

    void draw(const idleglow::Canvas& canvas, const idleglow::Bitmap& /*target*/) override {
        canvas.box({-1, -1}, {size().x + 1, size().y + 1}, 0, 0xFF0F3A2E);
        canvas.line({{size().x / 2, 12}, {size().x / 2, size().y - 4}}, 0.5, 0x50FFFFFF);
        for (const Player* player : rounds.seated()) {
            const Point bat{batX(player->seat), bats.at(player->seat)};
            const double side = size().x * (player->seat == 0 ? 0.28 : 0.72);
            text(canvas, player->name, {side, 7},
                 {.height = 4, .color = player->color, .maxWidth = size().x / 3});
            text(canvas, std::to_string(std::lround(player->score)), {side, 17}, {.height = 12});
            canvas.line({{bat.x, bat.y - reach}, {bat.x, bat.y + reach}}, 2.6, player->color);
            if (player->foundFor > 0) {
                label(canvas, *player, bat, reach);
            }
        }
        canvas.circle(ball, 1.8, 0xFFF4F06A);
    }
};

IDLEGLOW_PLUGIN(Tennis)
