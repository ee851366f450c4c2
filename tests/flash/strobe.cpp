// Black and white in turn, or steady white.
#include <idleglow/idleglow.hpp>

#include <algorithm>

struct Strobe : idleglow::Effect {
    bool flashing = true;
    bool lit = false;

    static void declare(idleglow::Declaration<Strobe>& effect) {
        effect.about("strobe", "Strobe", "Flashes as fast as it is drawn.");
        effect.addBool("flashing", &Strobe::flashing, true);
    }

    void drawPixels(idleglow::Pixels& frame) override {
        lit = !lit || !flashing;
        for (int y = 0; y < frame.height(); ++y) {
            std::fill_n(&frame.at(0, y), frame.width(), lit ? 0xFFFFFFFF : 0xFF000000);
        }
    }
};

IDLEGLOW_PLUGIN(Strobe)
