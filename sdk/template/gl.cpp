// Flowing colour, from the fragment shader in shader.frag.
// Change anything and rebuild: a running show picks it up.
#include "screen_shader.h"

#include <idleglow/idleglow.hpp>

#include <cmath>

class MyEffect : public idleglow::Effect {
public:
    // The GL context is current here, and in every other callback.
    explicit MyEffect(idleglow::Host host) {
        if (!screen_shader_build(&shader_, &host.raw())) {
            throw std::runtime_error(shader_.problem);
        }
    }

    // Each parameter becomes a control on the phone, and a --set on the command line.
    static void declare(idleglow::Declaration<MyEffect>& effect) {
        effect.about("@ID@", "@NAME@", "Flowing colour.");
        effect.draws(idleglow::Kind::gl);
        effect.addFloat("swirl", &MyEffect::swirl_, 0.6, 0, 1.5).label("Swirl");
        effect.addFloat("speed", &MyEffect::speed_, 1, 0, 4).label("Speed");
    }

    // On a slow GPU the host may then draw it smaller, to hold the frame rate.
    void layout(const idleglow::Output& /*output*/, idleglow::Layout& layout) override {
        layout.adaptive = true;
        layout.smooth = true;
    }

    // Move the state on, by the host's clock.
    void step(const idleglow::Time& time) override { phase_ += 0.2 * speed_ * time.delta; }

    // Show the state. The framebuffer is bound, and the viewport set.
    void drawGl(idleglow::GlFrame& frame) override {
        screen_shader_set(&shader_, "aspect", static_cast<double>(frame.width()) / frame.height());
        screen_shader_set(&shader_, "phase", std::fmod(phase_, 2 * M_PI));
        screen_shader_set(&shader_, "swirl", swirl_);
        screen_shader_draw(&shader_);
    }

private:
    screen_shader shader_{};
    double swirl_ = 0;
    double speed_ = 0;
    double phase_ = 0;
};

IDLEGLOW_PLUGIN(MyEffect)
