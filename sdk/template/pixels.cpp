// Ribbons of light. Change anything and rebuild: a running show picks it up.
#include <idleglow/idleglow.hpp>

#include <cmath>
#include <vector>

class MyEffect : public idleglow::Effect {
public:
    // Each parameter becomes a control on the phone, and a --set on the command line.
    static void declare(idleglow::Declaration<MyEffect>& effect) {
        effect.about("@ID@", "@NAME@", "Ribbons of light.");
        effect.addInt("ribbons", &MyEffect::ribbons_, 7, 1, 16).label("Ribbons");
        effect.addFloat("speed", &MyEffect::speed_, 1, 0, 4).label("Speed");
    }

    // Choose a frame for the output. The host scales it, so a small one is cheap on any screen.
    void layout(const idleglow::Output& output, idleglow::Layout& layout) override {
        const double shrink = std::max({1.0, output.width / 640.0, output.height / 640.0});
        layout.width = static_cast<int>(std::ceil(output.width / shrink));
        layout.height = static_cast<int>(std::ceil(output.height / shrink));
        layout.smooth = true;
    }

    // Move the state on, by the host's clock.
    void step(const idleglow::Time& time) override { phase_ += speed_ * time.delta; }

    // Show the state.
    void drawPixels(idleglow::Pixels& frame) override {
        for (int x = 0; x < frame.width(); ++x) {
            const std::vector<Ribbon> ribbons = ribbonsAt((x + 0.5) / frame.width());
            for (int y = 0; y < frame.height(); ++y) {
                const double down = (y + 0.5) / frame.height();
                double red = 0.01, green = 0.01, blue = 0.04;
                for (const Ribbon& ribbon : ribbons) {
                    const double distance = std::abs(down - ribbon.middle);
                    const double light = 0.006 / (distance + 0.004);
                    red += light * ribbon.warmth;
                    green += light * 0.55 * (1.2 - ribbon.warmth);
                    blue += light * (1 - 0.5 * ribbon.warmth);
                }
                frame.at(x, y) = idleglow::rgb(red, green, blue);
            }
        }
    }

private:
    struct Ribbon {
        double middle; // 0 at the top, 1 at the bottom
        double warmth; // 0 is blue, 1 is pink
    };

    std::vector<Ribbon> ribbonsAt(double across) const {
        std::vector<Ribbon> ribbons;
        for (int index = 0; index < ribbons_; ++index) {
            const double own = static_cast<double>(index) / ribbons_;
            ribbons.push_back({0.5 + 0.2 * std::sin(4 * across + 0.5 * phase_ + 2.2 * own) +
                                   0.12 * std::sin(7 * across - 0.8 * phase_ + 4.5 * own),
                               0.5 + 0.5 * std::sin(3 * across + 0.3 * phase_ + 2.5 * own)});
        }
        return ribbons;
    }

    int ribbons_ = 0;
    double speed_ = 0;
    double phase_ = 0;
};

IDLEGLOW_PLUGIN(MyEffect)
