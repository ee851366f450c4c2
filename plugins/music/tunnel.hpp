// Video feedback: each step draws on a smaller, turned copy of the step before.
#pragma once

#include "glow.hpp"
#include "music.hpp"
#include "paint.hpp"
#include "shrink.hpp"

#include <complex>
#include <map>

namespace music {

class Tunnel : public idleglow::Effect {
public:
    explicit Tunnel(idleglow::Host host) : music_(host), noise_(host.seed() + 1) {}

    static void declare(idleglow::Declaration<Tunnel>& effect) {
        effect.about("ig-tunnel", "Feedback tunnel",
                     "Feeds its own picture back into a winding tunnel that fingers can draw into.");
        effect.credit("The idleglow authors", "MIT");
        effect.tags("music,interactive,abstract");
        effect.stepRate(30);
        effect.takesPointer();
        effect.addChoice("palette", &Tunnel::palette_, "sunset", paletteChoices())
            .label("Colours")
            .help("The colours of the tunnel's walls.");
        effect.addInt("arms", &Tunnel::arms_, 20, 0, 36)
            .label("Arms")
            .help("How many strings of beads run down the tunnel.");
        effect.addFloat("rings", &Tunnel::rings_, 0.6, 0, 1)
            .label("Rings")
            .help("How bright the line is that joins the beads and shows the sound.");
        effect.addFloat("zoom", &Tunnel::zoom_, 0.06, 0.03, 0.12)
            .label("Zoom")
            .help("How much smaller each copy of the picture is.");
        effect.addFloat("twist", &Tunnel::twist_, 0.5, 0, 1)
            .label("Twist")
            .help("How far each copy is turned.");
        effect.addFloat("speed", &Tunnel::speed_, 1, 0.2, 2.5)
            .label("Speed")
            .help("How fast the tunnel winds and changes colour.");
        effect.addFloat("glow", &Tunnel::glowStrength_, 0.7, 0, 2)
            .label("Glow")
            .help("How much light spreads around the bright parts.");
        effect.addCoverPreset("beads", {});
        effect.addPreset("wire", {"palette=lagoon", "arms=0", "rings=1", "glow=1.4"});
        effect.addPreset("furnace", {"palette=ember", "arms=30", "rings=0", "zoom=0.05", "twist=0.8"});
        effect.addPreset("dance", {"palette=rainbow", "arms=12", "rings=1"}, {"speed=bass,0.4,0.5"});
    }

    void layout(const idleglow::Output& output, idleglow::Layout& layout) override {
        limitPixels(output, layout, 1440 * 810);
        picture_.resize(static_cast<int>(layout.width / shown), static_cast<int>(layout.height / shown));
        spare_.resize(picture_.width(), picture_.height());
    }

    void input(const idleglow::Input& input) override {
        using Type = idleglow::Input::Type;
        const Point place{0.5 + shown * (input.x - 0.5), 0.5 + shown * (input.y - 0.5)};
        const std::pair key{input.player, input.pointer};
        constexpr std::size_t maxFingers = 4096; // input goes on in a pause, when no step takes it
        if (input.type == Type::pointerDown && fingers_.size() < maxFingers) {
            fingers_[key] = {.drawn = place, .place = place, .color = input.color};
        } else if (const auto found = fingers_.find(key);
                   found != fingers_.end() &&
                   (input.type == Type::pointerMove || input.type == Type::pointerUp)) {
            found->second.place = place;
            found->second.lifted = input.type == Type::pointerUp;
        }
    }

    void step(const idleglow::Time& time) override {
        music_.step(time);
        clock_ += speed_ * time.delta;
        for (std::size_t index = 0; index < levels_.size(); ++index) {
            const float heard = music_.band(static_cast<double>(index) / (levels_.size() - 1));
            levels_[index] += (heard - levels_[index]) * (heard > levels_[index] ? 0.4F : 0.07F);
        }
        feedBack();
        drawRing();
        for (int arm = 0; arm < arms_; ++arm) {
            const double around = 1.0 * arm / arms_;
            const double radius =
                pixelScale(picture_) * (20 + 42 * levelAt(around)) * std::sqrt(18.0 / std::max(arms_, 12));
            drawBead(wallAt(around), radius, colorAt(around));
        }
        drawFingers();
    }

    void drawPixels(idleglow::Pixels& frame) override {
        const int left = (picture_.width() - frame.width()) / 2;
        const int top = (picture_.height() - frame.height()) / 2;
        const double radius = 150 * pixelScale(frame);
        const Halo light{.centre = {end_.x * picture_.width() - left, end_.y * picture_.height() - top},
                         .radii = {radius, radius},
                         .color = blend(palettes[palette_].at(0.9), 0xFFFFFF, 0.25)};
        for (int y = 0; y < frame.height(); ++y) {
            const std::span<Color> row = frame.row(y);
            paintBackdropRow(row, y, 0, light);
            std::ranges::transform(row, picture_.row(top + y).subspan(left), row.begin(),
                                   [](Color under, Color over) { return added(under, over); });
        }
        glow_.apply(frame, glowStrength_);
    }

private:
    /// The share of the picture's width and height that the frame shows. The rest hides the tunnel's mouth.
    static constexpr double shown = 0.76;

    struct Finger {
        Point drawn; ///< where the last step left it
        Point place;
        Color color = 0;
        bool lifted = false;
    };

    double levelAt(double around) const { return curveAt(levels_, backAndForth(4 * around)); }
    Color colorAt(double around) const {
        return palettes[palette_].at(
            backAndForth(0.2 * std::cos(around * fullTurn * 2) + clock_ * 0.8 + 2 * noise_(0, 9)));
    }

    /// A place on the tunnel's mouth, which is a rounded shape just inside the picture.
    Point wallAt(double around) const {
        const double angle =
            around * fullTurn + 0.1 * clock_ + 0.5 * noise_(clock_ / 4, 4) + 0.06 * std::sin(clock_ * 5);
        const double across = std::cos(angle);
        const double down = std::sin(angle);
        const double waves = 0.035 * std::sin(around * fullTurn * 6 + clock_ * 1.7);
        const double reach = (0.43 + waves / 2) / std::pow(std::pow(across, 4) + std::pow(down, 4), 0.25);
        return {picture_.width() * (0.5 + reach * across), picture_.height() * (0.5 + reach * down)};
    }

    void feedBack() {
        const int width = picture_.width();
        const int height = picture_.height();
        const Point centre{width * (0.5 + 0.2 * noise_(clock_ / 3.1, 0)),
                           height * (0.5 + 0.2 * noise_(clock_ / 3.7, 1))};
        const double angle = twist_ * zoom_ * 2 * std::sin(clock_ / 7 + 1.5 + noise_(clock_ / 9, 2));
        const Palette& palette = palettes[palette_];
        shrinkInto(spare_, picture_,
                   {.centre = centre,
                    .scale = 1 - zoom_,
                    .angle = angle,
                    .outside = palette.night,
                    .fog = blend(palette.night, palette.at(0), 0.25),
                    .fade = zoom_ * 0.3});
        std::swap(picture_, spare_);
        const auto end = std::complex(end_.x * width - centre.x, end_.y * height - centre.y) *
                         std::polar(1 - zoom_, -angle);
        end_ = {(centre.x + end.real()) / width, (centre.y + end.imag()) / height};
    }

    void drawRing() {
        constexpr int pieces = 360;
        const std::span<const float> wave = music_.sound().waveform;
        Point before;
        for (int piece = 0; piece <= pieces && rings_ > 0; ++piece) {
            const double around = 1.0 * piece / pieces;
            const Point wall = wallAt(around);
            const double inward = 0.05 * curveAt(wave, backAndForth(2 * around) / 2);
            const Point now{std::lerp(wall.x, picture_.width() / 2.0, inward),
                            std::lerp(wall.y, picture_.height() / 2.0, inward)};
            if (piece > 0) {
                paintLine(picture_, before, now, 2.4 * pixelScale(picture_),
                          dimmed(blend(colorAt(around), 0xFFFFFF, 0.15), rings_));
            }
            before = now;
        }
    }

    /// A glossy ball, lit from the top left.
    void drawBead(Point centre, double radius, Color color) {
        const auto perPixel = static_cast<float>(1 / radius);
        const int right = std::min(picture_.width() - 1, static_cast<int>(centre.x + radius));
        const int bottom = std::min(picture_.height() - 1, static_cast<int>(centre.y + radius));
        for (int y = std::max(0, static_cast<int>(centre.y - radius)); y <= bottom; ++y) {
            for (int x = std::max(0, static_cast<int>(centre.x - radius)); x <= right; ++x) {
                const float across = static_cast<float>(x - centre.x) * perPixel;
                const float down = static_cast<float>(y - centre.y) * perPixel;
                const float squared = across * across + down * down;
                if (squared >= 1) {
                    continue;
                }
                const float out = std::sqrt(1 - squared);
                const float facing = std::max(0.0F, 0.8F * out - 0.36F * across - 0.48F * down);
                const float rim = squared * squared * std::max(0.0F, across * 0.4F + down * 0.5F);
                float shine = facing;
                for (int doubling = 0; doubling < 6; ++doubling) {
                    shine *= shine + 1e-3F;
                }
                const Color lit =
                    blend(dimmed(color, 0.12F + 0.95F * facing * facing + rim), 0xFFFFFF, 0.85F * shine);
                picture_.at(x, y) = blend(picture_.at(x, y), lit, (1 - squared) * radius / 2);
            }
        }
    }

    /// The more fingers there are, the smaller their beads, so that the cost stays about the same.
    void drawFingers() {
        const double crowd = std::max(1.0, static_cast<double>(fingers_.size()) / 6);
        const double radius = std::max(1.0, 34 * pixelScale(picture_) / std::sqrt(crowd));
        for (auto& [key, finger] : fingers_) {
            const Point from{finger.drawn.x * picture_.width(), finger.drawn.y * picture_.height()};
            const Point to{finger.place.x * picture_.width(), finger.place.y * picture_.height()};
            const int count =
                std::min(8, 1 + static_cast<int>(std::hypot(to.x - from.x, to.y - from.y) / radius));
            for (int bead = 1; bead <= count; ++bead) {
                const double along = 1.0 * bead / count;
                drawBead({std::lerp(from.x, to.x, along), std::lerp(from.y, to.y, along)}, radius,
                         finger.color);
            }
            finger.drawn = finger.place;
        }
        std::erase_if(fingers_, [](const auto& entry) { return entry.second.lifted; });
    }

    Music music_;
    Noise noise_;
    Glow glow_;
    Plane<Color> picture_;
    Plane<Color> spare_;
    std::map<std::pair<std::uint32_t, std::uint32_t>, Finger> fingers_;
    std::array<float, 16> levels_{};
    Point end_{0.5, 0.5}; ///< where the oldest copies are, from 0 to 1
    double clock_ = 0;
    int palette_ = 0;
    int arms_ = 0;
    double rings_ = 0;
    double zoom_ = 0.05;
    double twist_ = 0;
    double speed_ = 1;
    double glowStrength_ = 0;
};

} // namespace music
