// A whole effect in C++: rolling bands of colour.
#include <idleglow/idleglow.hpp>

#include <cmath>

struct Plasma : idleglow::Effect {
    double scale = 0;

    static void declare(idleglow::Declaration<Plasma>& effect) {
        effect.about("plasma", "Plasma", "Rolling bands of colour.");
        effect.addFloat("scale", &Plasma::scale, 8, 1, 40).label("Scale");
    }

    void drawPixels(idleglow::Pixels& frame) override {
        const double t = frame.seconds();
        const double k = scale / frame.height();
        for (int y = 0; y < frame.height(); ++y) {
            for (int x = 0; x < frame.width(); ++x) {
                const double v = std::sin(x * k + t + 2 * std::sin(y * k - t));
                frame.at(x, y) = idleglow::rgb(0.55 + 0.45 * v, 0.3 * v * v, 0.6 - 0.3 * v);
            }
        }
    }
};

IDLEGLOW_PLUGIN(Plasma)
