// An effect whose words mean something to XML, to a desktop file and to a shell.
#include <idleglow/idleglow.hpp>

namespace {

class Awkward : public idleglow::Effect {
public:
    static void declare(idleglow::Declaration<Awkward>& effect) {
        effect.about("awkward", "Tom & \"Jerry\" <b>é\\n", "100% of $(it)]]>");
        effect.addBool("on", &Awkward::on_, true);
        effect.addFloat("tiny", &Awkward::tiny_, 0.002, 0.001, 0.004);
        effect.addFloat("third", &Awkward::third_, 0.5, 1.0 / 3, 2.0 / 3);
        effect.addInt("count", &Awkward::count_, 0, -5, 5);
        effect.addChoice("side", &Awkward::side_, "left", {{"left", "<Left>"}, {"right", "Right & wrong"}});
        effect.addText("text", &Awkward::text_, "");
        effect.addTrigger("fire", [](Awkward&) {});
        effect.addPreset("-Bob's \"50%\" +1 `touch ran`; é", {"count=3"});
    }

    void drawPixels(idleglow::Pixels& /*frame*/) override {}

private:
    enum class Side { left, right };

    bool on_ = true;
    double tiny_ = 0;
    double third_ = 0;
    int count_ = 0;
    Side side_ = Side::left;
    std::string text_;
};

} // namespace

IDLEGLOW_PLUGIN(Awkward)
