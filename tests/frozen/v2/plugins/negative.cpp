// A whole filter in C++: a photographic negative.
#include <idleglow/idleglow.hpp>

struct Negative : idleglow::Filter {
    using Filter::Filter;
    double amount = 0;

    static void declare(idleglow::Declaration<Negative>& effect) {
        effect.about("negative", "Negative", "Turns light to dark, and each colour to its opposite.");
        effect.addFloat("amount", &Negative::amount, 1, 0, 1).label("Amount");
    }

    void drawPixels(idleglow::Pixels& frame) override {
        const idleglow::InputFrame in = source();
        for (int y = 0; y < frame.height(); ++y) {
            for (int x = 0; x < frame.width(); ++x) {
                const idleglow::Color color = in.at(x, y);
                const idleglow::Color opposite =
                    idleglow::premultiplied(color | 0xFFFFFF) - (color & 0xFFFFFF);
                frame.at(x, y) = idleglow::blend(color, opposite, amount);
            }
        }
    }
};

IDLEGLOW_PLUGIN(Negative)
