// Falling glyphs: real characters in a terminal, and drawn like them anywhere else.
// Change anything and rebuild: a running show picks it up.
#include <idleglow/idleglow.hpp>

#include <cmath>

class MyEffect : public idleglow::Effect {
public:
    explicit MyEffect(idleglow::Host host) : seed_(host.seed()) {}

    // Each parameter becomes a control on the phone, and a --set on the command line.
    static void declare(idleglow::Declaration<MyEffect>& effect) {
        effect.about("@ID@", "@NAME@", "Falling glyphs.");
        effect.draws(idleglow::Kind::cells);
        effect.addColor("color", &MyEffect::color_, 0xFF30FF90).label("Colour");
        effect.addFloat("speed", &MyEffect::speed_, 12, 0, 60).label("Speed").unit("rows/s");
    }

    // Move the state on, by the host's clock.
    void step(const idleglow::Time& time) override { fallen_ += speed_ * time.delta; }

    // Show the state.
    void drawCells(idleglow::Cells& frame) override {
        constexpr std::u32string_view glyphs = U"0123456789ZXTHK+*=<>:¦§±÷";
        for (int x = 0; x < frame.width(); ++x) {
            const double tail = 8 + 24 * chance(x, 1);
            const double head = fallen_ * (0.5 + chance(x, 2)) + 1000 * chance(x, 3);
            for (int y = 0; y < frame.height(); ++y) {
                const double behind = std::fmod(head + frame.height() - y, 2.5 * tail);
                const auto flicker = static_cast<std::uint64_t>(fallen_ / 8 * chance(x, y + 4));
                const char32_t glyph =
                    glyphs[static_cast<std::size_t>(chance(x + 997 * y, flicker) * glyphs.size())];
                frame.at(x, y) = {behind < tail ? glyph : U' ',
                                  behind < 1 ? 0xFFFFFF : dimmed(1 - behind / tail),
                                  dimmed(0.03 + 0.15 * std::max(0.0, 1 - 2 * behind / tail))};
            }
        }
    }

private:
    // From 0 up to 1. All chance comes from the host's seed, so that a render repeats exactly.
    double chance(std::uint64_t a, std::uint64_t b) const {
        std::uint64_t bits = seed_ + a * 0x9E3779B97F4A7C15 + b * 0xC2B2AE3D27D4EB4F;
        for (int round = 0; round < 2; ++round) {
            bits = (bits ^ bits >> 31) * 0xD6E8FEB86659FD93;
        }
        return static_cast<double>(bits >> 11) * 0x1p-53;
    }

    idleglow::Color dimmed(double light) const {
        const auto channel = [&](int shift) { return light * (color_ >> shift & 0xFF) / 255; };
        return idleglow::rgb(channel(16), channel(8), channel(0));
    }

    std::uint64_t seed_;
    idleglow::Color color_ = 0;
    double speed_ = 0;
    double fallen_ = 0;
};

IDLEGLOW_PLUGIN(MyEffect)
