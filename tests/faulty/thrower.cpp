// Orders: ID, WHAT, MOMENT. It throws through the C++ layer, which must turn each exception into a reason.
#include "orders.h"

#include <idleglow/idleglow.hpp>

namespace {

void at(const char* moment) {
    if (ordered(2, moment) && ordered(1, "exception")) {
        throw std::runtime_error("it was told to throw");
    }
    if (ordered(2, moment)) {
        throw 42;
    }
}

struct Loaded {
    Loaded() { at("load"); }
} const loaded;

struct Thrower : idleglow::Effect {
    Thrower() { at("create"); }
    ~Thrower() override { at("destroy"); } // NOLINT(bugprone-exception-escape): that is the fault

    static void declare(idleglow::Declaration<Thrower>& effect) {
        at("entry");
        effect.about(order(0), "Thrower", "");
    }

    void layout(const idleglow::Output& /*output*/, idleglow::Layout& /*layout*/) override { at("layout"); }
    void input(const idleglow::Input& /*input*/) override { at("input"); }
    void step(const idleglow::Time& /*time*/) override { at("step"); }
    void drawPixels(idleglow::Pixels& /*frame*/) override { at("draw"); }
};

} // namespace

IDLEGLOW_PLUGIN(Thrower)
