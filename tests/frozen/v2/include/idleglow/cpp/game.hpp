// Optional: the base of a game for a room. It runs the rounds, lays out the phones' pads, and draws the
// clock, the countdown and the results.
#pragma once

#include "canvas.hpp"
#include "declaration.hpp"
#include "effect.hpp"
#include "random.hpp"
#include "rounds.hpp"

#include <optional>

namespace idleglow {

/// Places are in units of a hundredth of the picture's shorter side, from its top left.
class Game : public Effect {
public:
    /// With no `button`, the pad is only a stick.
    template <class T>
    static void declareGame(Declaration<T>& effect, const char* button = nullptr) {
        effect.tags("game,interactive");
        effect.stepRate(60);
        effect.takesStick();
        effect.takesFind();
        effect.takesAway();
        for (const auto& [arrow, letter, label, pad] : {std::tuple("ArrowLeft", "KeyA", "Left", Pad::left),
                                                        {"ArrowRight", "KeyD", "Right", Pad::right},
                                                        {"ArrowUp", "KeyW", "Up", Pad::up},
                                                        {"ArrowDown", "KeyS", "Down", Pad::down}}) {
            effect.addKey(arrow, label, pad);
            effect.addKey(letter, label, Pad::none);
        }
        if (button != nullptr) {
            effect.addKey("Space", button);
        }
    }

    Game(Host given, Rules rules, const char* button = nullptr)
        : host(given), phones(given), random(given.seed()),
          rounds(given, std::move(rules),
                 {.begun = [this] { startRound(); },
                  .entered = [this](Player& player) { enter(player); },
                  .timeUp = [this] { endRound(verdict()); }}) {
        phones.setPad(Phones::everyone,
                      button == nullptr
                          ? std::vector<Control>{{.type = Control::Type::stick}}
                          : std::vector<Control>{
                                {.type = Control::Type::stick, .box = {0, 0, 0.6F, 1}},
                                {.box = {0.63F, 0.2F, 0.37F, 0.6F}, .label = button, .code = "Space"}});
    }

    void layout(const Output& output, Layout& layout) override {
        const double shorter = std::min(output.width, output.height);
        const Point before =
            std::exchange(size_, {100 * output.width / shorter, 100 * output.height / shorter});
        constexpr double maxShorterSide = 720;
        const double scale = std::min(maxShorterSide / shorter, 1.0);
        layout.kind = output.terminal ? Kind::cells : Kind::pixels;
        layout.width = output.terminal ? output.columns : std::max(static_cast<int>(output.width * scale), 1);
        layout.height = output.terminal ? output.rows : std::max(static_cast<int>(output.height * scale), 1);
        layout.smooth = true;
        if (rounds.seated().empty() || std::abs(before.x / before.y * size_.y / size_.x - 1) > 0.05) {
            rounds.begin();
        }
    }

    void input(const Input& input) override { rounds.input(input); }

    void step(const Time& time) override {
        if (rounds.phase() == Rounds::Phase::round) {
            play(time.delta);
        }
        animate(time.delta);
        rounds.step(time.delta);
    }

    void drawPixels(Pixels& frame) override { drawAll(frame); }

    /// Two pixels to a cell, with real letters over them.
    void drawCells(Cells& frame) override {
        Image image = blankImage(frame.width(), 2 * frame.height());
        letters_.emplace();
        drawAll(image);
        for (int y = 0; y < frame.height(); ++y) {
            for (int x = 0; x < frame.width(); ++x) {
                frame.at(x, y) = {U'▀', image.at(x, 2 * y), image.at(x, 2 * y + 1)};
            }
        }
        for (const auto& [line, at, style] : *letters_) {
            const int y =
                std::clamp(static_cast<int>(at.y / size_.y * frame.height()), 0, frame.height() - 1);
            int x = static_cast<int>(at.x / size_.x * frame.width() -
                                     style.anchor * static_cast<double>(line.size()));
            for (const char letter : line) {
                if (x >= 0 && x < frame.width()) {
                    frame.at(x, y) = {static_cast<std::uint32_t>(letter < ' ' || letter > '~' ? '?' : letter),
                                      style.color, 0xFF101018};
                }
                x += (letter & 0xC0) != 0x80 ? 1 : 0;
            }
        }
        letters_.reset();
    }

protected:
    /// Sets up the field for rounds.seated().
    virtual void startRound() = 0;
    /// Adds a piece for a seat that has been added since.
    virtual void enter(Player& /*player*/) {}
    /// One step of the round.
    virtual void play(double seconds) = 0;
    /// One step of whatever moves between rounds too.
    virtual void animate(double /*seconds*/) {}
    /// All of the field. `canvas` draws on `target` in the game's units.
    virtual void draw(const Canvas& canvas, const Bitmap& target) = 0;
    /// The headline for when the time is up.
    virtual std::string verdict() {
        const std::vector<Player*> best = ranking();
        return best.size() > 1 && best[0]->score == best[1]->score ? "A draw" : best[0]->name + " wins";
    }

    Point size() const { return size_; }

    /// The seated players, highest score first.
    std::vector<Player*> ranking() const {
        std::vector<Player*> best = rounds.seated();
        std::ranges::sort(best, {}, [](const Player* each) { return std::pair(-each->score, each->seat); });
        return best;
    }

    void endRound(const std::string& headline) {
        rounds.end(headline);
        const Store store(host);
        const Player& best = *std::ranges::max(rounds.seated(), {}, &Player::score);
        if (!best.bot && std::lround(best.score) > std::strtol(store.load().c_str(), nullptr, 10)) {
            store.save(std::to_string(std::lround(best.score)) + " by " + best.name);
        }
    }

    /// As Canvas::text(), but readable in a terminal too.
    void text(const Canvas& canvas, const std::string& line, Point at, const TextStyle& style) {
        if (letters_) {
            letters_->push_back({line, at, style});
        } else {
            canvas.text(line, at, style);
        }
    }

    /// Marks a piece of this radius: with its player's name while there is room, and with rings after "Find
    /// me".
    void label(const Canvas& canvas, const Player& player, Point at, double radius) {
        const bool stressed = player.foundFor > 0 || (rounds.phase() == Rounds::Phase::countdown &&
                                                      !player.bot && rounds.seated().size() <= 16);
        for (int ring = 0; player.foundFor > 0 && ring < 3; ++ring) {
            const double share = std::fmod(player.foundFor + ring / 3.0, 1);
            canvas.circle(at, radius + 14 * share * share, withAlpha(player.color, 1 - share), 0.7);
        }
        if (stressed || (!player.bot && rounds.seated().size() <= 16)) {
            const double height = stressed ? 3.6 : 2.4;
            text(canvas, player.name,
                 {std::clamp(at.x, 12.0, size_.x - 12), std::max(at.y - radius - height * 0.8, height)},
                 {.height = height, .color = player.color, .maxWidth = 34, .outline = 0.35});
        }
    }

    Host host;
    Phones phones;
    Random random;
    Rounds rounds;
    bool showsClock = true; ///< at the top, in the middle

private:
    struct Letters {
        std::string line;
        Point at;
        TextStyle style;
    };

    void drawAll(const Bitmap& target) {
        const Canvas canvas(host, target, target.width / size_.x);
        draw(canvas, target);
        const int left = static_cast<int>(std::ceil(rounds.secondsLeft()));
        const Point middle{size_.x / 2, size_.y / 2};
        if (rounds.phase() == Rounds::Phase::countdown) {
            const double fall = rounds.secondsLeft() - left + 1;
            text(canvas, rounds.rules.goal, {middle.x, middle.y - 16},
                 {.height = 6.5, .maxWidth = size_.x - 10, .outline = 0.8});
            text(canvas, std::to_string(left), {middle.x, middle.y + 3},
                 {.height = 18 + 6 * fall * fall, .outline = 1});
        } else if (rounds.phase() != Rounds::Phase::round) {
            drawResults(canvas, middle);
        } else if (showsClock) {
            text(canvas,
                 std::to_string(left / 60) + (left % 60 < 10 ? ":0" : ":") + std::to_string(left % 60),
                 {middle.x, 5}, {.height = 4.6, .outline = 0.5});
        }
        if (rounds.waiting() > 0) {
            text(canvas, std::to_string(rounds.waiting()) + " waiting", {2.5, size_.y - 3.5},
                 {.height = 2.6, .anchor = 0, .outline = 0.35});
        }
    }

    void drawResults(const Canvas& canvas, Point middle) {
        std::vector<Player*> best = ranking();
        best.resize(std::min<std::size_t>(best.size(), 5));
        const std::string record = Store(host).load();
        const double half = 11 + 3.5 * static_cast<double>(best.size()) + (record.empty() ? 0 : 3);
        double y = middle.y - half;
        canvas.box({middle.x - 42, y}, {middle.x + 42, middle.y + half}, 4, 0xE00C0E18);
        text(canvas, rounds.headline(), {middle.x, y += 9}, {.height = 7, .maxWidth = 76});
        y += 4;
        for (const Player* player : best) {
            text(canvas, player->name, {middle.x - 32, y += 7},
                 {.height = 4.6, .color = player->color, .anchor = 0, .maxWidth = 50});
            text(canvas, std::to_string(std::lround(player->score)), {middle.x + 32, y},
                 {.height = 4.6, .anchor = 1});
        }
        if (!record.empty()) {
            text(canvas, "Best so far: " + record, {middle.x, y + 8},
                 {.height = 3, .color = 0xFFAEB4C4, .maxWidth = 76, .font = "Sans"});
        }
    }

    Point size_{100, 100};
    std::optional<std::vector<Letters>> letters_; ///< while it draws for a terminal
};

} // namespace idleglow
