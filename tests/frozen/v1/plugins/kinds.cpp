// The C++ layer: a cells effect, a gl effect, and files that are effects.
#include <idleglow/idleglow.hpp>

class Letters : public idleglow::Effect {
public:
    static void declare(idleglow::Declaration<Letters>& effect) {
        effect.about("letters", "Letters", "Full blocks, in one colour.");
        effect.credit("idleglow", "MIT");
        effect.draws(idleglow::Kind::cells);
        effect.group("Look");
        effect.addColor("color", &Letters::color_, 0xFF204060).label("Colour").help("Of every cell.");
        effect.addCoverPreset("red", {"color=#ff0000"});
    }

    void drawCells(idleglow::Cells& frame) override { frame.fill({U'█', color_, 0}); }

private:
    idleglow::Color color_ = 0;
};

class Cleared : public idleglow::Effect {
public:
    explicit Cleared(idleglow::Host host) : host_(host) {}

    static void declare(idleglow::Declaration<Cleared>& effect) {
        effect.about("cleared", "Cleared", "Green, by glClear.");
        effect.draws(idleglow::Kind::gl);
    }

    void drawGl(idleglow::GlFrame& /*frame*/) override {
        constexpr unsigned colorBuffer = 0x4000;
        host_.gl<void (*)(float, float, float, float)>("glClearColor")(0, 1, 0, 1);
        host_.gl<void (*)(unsigned)>("glClear")(colorBuffer);
    }

private:
    idleglow::Host host_;
};

/// Each file holds a colour, in hexadecimal.
class Swatch : public idleglow::Effect {
public:
    static constexpr const char* fileTypes = "swatch";

    static void declare(idleglow::Declaration<Swatch>& effect, idleglow::Source source) {
        const auto color = static_cast<idleglow::Color>(std::stoul(source.open().read(16), nullptr, 16));
        effect.addColor("color", &Swatch::color_, 0xFF000000 | color);
    }

    void drawPixels(idleglow::Pixels& frame) override { frame.fill(color_); }

private:
    idleglow::Color color_ = 0;
};

IDLEGLOW_PLUGIN(Letters, Cleared, Swatch)
