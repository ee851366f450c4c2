// An effect that is hard on a remote: its texts look like markup, it loads slowly, and it crashes on request.
#include <idleglow/idleglow.hpp>

#include <cstdlib>

namespace {

struct Awkward : idleglow::Effect {
    explicit Awkward(idleglow::Host given) : host(given) {}

    static void declare(idleglow::Declaration<Awkward>& effect) {
        effect.about("awkward", "<b>Awkward</b> & co", "<img src=x>");
        effect.group("<h1>Group</h1>");
        effect.addFloat("rate", &Awkward::rate, 10, 1, 10'000)
            .label("<i>Rate</i>")
            .help("<u>Help</u>")
            .unit("<br>")
            .logarithmic();
        std::vector<idleglow::Choice> many;
        for (const char* id : {"a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l", "m"}) {
            many.push_back({id, ""});
        }
        effect.addChoice("letter", &Awkward::letter, "a", many);
        effect.addFile("slow", &Awkward::load, "txt");
        effect.addTrigger("crash", [](Awkward&) { std::_Exit(7); });
    }

    /// Lasts for as long as the file says "wait".
    void load(const idleglow::File& file) const {
        while (!file.empty() && file.open().read(100) == "wait") {
            host.progress(0.25, "Reading <slowly>");
            ::usleep(20'000);
        }
    }

    void drawPixels(idleglow::Pixels& frame) override {
        for (int y = 0; y < frame.height(); ++y) {
            std::fill_n(&frame.at(0, y), frame.width(), 0x00C000);
        }
    }

    idleglow::Host host;
    double rate = 0;
    int letter = 0;
};

struct StandIn : Awkward {
    using Awkward::Awkward;
    static void declare(idleglow::Declaration<StandIn>& effect) {
        effect.about("awkward-2", "Stand-in", "Has no parameters.");
    }
};

} // namespace

IDLEGLOW_PLUGIN(Awkward, StandIn)
