// Effects for the page's tests. Their readouts tell what reached them.
#include <idleglow/idleglow.hpp>

#include <chrono>
#include <cmath>
#include <cstdlib>
#include <map>
#include <set>
#include <thread>

namespace {

using idleglow::Declaration;
using idleglow::Input;
using idleglow::Pad;

std::string joined(const auto& words) {
    std::string line;
    for (const std::string& word : words) {
        line += (line.empty() ? "" : " ") + word;
    }
    return line;
}

/// A place to the nearest tenth, as "3,7".
std::string tenths(const Input& input) {
    const auto tenth = [](double value) { return std::to_string(std::lround(value * 10)); };
    return tenth(input.x) + "," + tenth(input.y);
}

/// One colour all over. It draws only when that changes, and so costs the tests no time.
class Wash : public idleglow::Effect {
public:
    void layout(const idleglow::Output& /*output*/, idleglow::Layout& layout) override {
        layout.width = 16;
        layout.height = 9;
    }

    void drawPixels(idleglow::Pixels& frame) override {
        if (frame.fresh() || frame.at(0, 0) != (color | 0xFF000000)) {
            frame.fill(color | 0xFF000000);
        } else {
            frame.unchanged();
        }
    }

    idleglow::Color color = 0xFF204060;
};

/// Has every type of parameter, and takes every kind of input.
class Sampler : public Wash {
public:
    explicit Sampler(idleglow::Host host) : host_(host) {}

    static void declare(Declaration<Sampler>& effect) {
        effect.about("sampler", "Sampler", "One of everything.");
        declareParams(effect);
        effect.addKey("KeyA", "Left", Pad::left);
        effect.addKey("KeyD", "Right", Pad::right);
        effect.addKey("KeyW", "Up", Pad::up);
        effect.addKey("KeyS", "Down", Pad::down);
        effect.addKey("Space", "Fire");
        effect.addKey("KeyQ", "Quiet", Pad::none);
        effect.takesPointer();
        effect.takesWheel();
        effect.takesTilt();
        for (const char* id : {"keys", "fingers", "wheel", "tilt", "rings", "model"}) {
            effect.addReadout(id, "");
        }
        effect.addPreset("red-alert", {"color=#ff0000", "level=90"});
    }

    void input(const Input& input) override {
        using enum Input::Type;
        const std::pair finger{input.player, input.pointer};
        switch (input.type) {
        case keyDown: keys_.emplace(input.code); break;
        case keyUp: keys_.erase(keys_.find(std::string(input.code))); break;
        case pointerDown:
        case pointerMove: fingers_[finger] = tenths(input) + (input.secondary ? "s" : ""); break;
        case pointerUp: fingers_.erase(finger); break;
        case wheel: host_.report("wheel", notches_ += input.y); break;
        case tilt: host_.report("tilt", tenths(input)); break;
        default: break;
        }
        std::multiset<std::string> places;
        for (const auto& entry : fingers_) {
            places.insert(entry.second);
        }
        host_.report("keys", joined(keys_));
        host_.report("fingers", joined(places));
    }

private:
    static void declareParams(Declaration<Sampler>& effect) {
        const auto ignore = [](Sampler&, const auto&) {};
        effect.group("Numbers");
        effect.addInt("level", ignore, 20, 0, 100).label("Level").unit("%").help("A whole number.");
        effect.addFloat("pitch", ignore, 100, 10, 100'000).label("Pitch").unit("Hz").logarithmic();
        effect.addPoint("centre", ignore, {0, 0}, -1, 1).label("Centre").help("A place.");
        effect.group("Look");
        effect.addColor("color", &Sampler::color, 0xFF204060).label("Colour").help("Of the whole picture.");
        effect.addBool("lit", ignore, false).label("Lit");
        effect.addChoice("shape", ignore, "round", {{"round", "Round"}, {"square", "Square"}}).label("Shape");
        std::vector<idleglow::Choice> months;
        for (int month = 1; month <= 12; ++month) {
            months.push_back({"month-" + std::to_string(month), ""});
        }
        effect.addChoice("month", ignore, "month-1", months);
        effect.addText("caption", ignore, "Hello").label("Caption");
        effect.group("Work");
        effect.addFile("model", &Sampler::load, "obj").companions("mtl").label("Model");
        effect.addTrigger("ring", [](Sampler& self) { self.host_.report("rings", ++self.rings_); });
        effect.addTrigger("toil", &Sampler::toil);
    }

    /// A model holds the name of its companion, whose text becomes the readout.
    void load(const idleglow::File& file) {
        constexpr std::size_t limit = 1 << 24;
        const std::string text = file.empty() ? "" : file.open().read(limit);
        if (text.starts_with("broken")) {
            throw std::runtime_error("it has no triangles");
        }
        host_.report("model", text.ends_with(".mtl") ? file.openCompanion(text).read(limit) : file.name());
    }

    void toil() {
        for (int part = 0; part < 10; ++part) {
            host_.progress(0.4, "counting sheep");
            std::this_thread::sleep_for(std::chrono::milliseconds(50));
        }
    }

    idleglow::Host host_;
    std::multiset<std::string> keys_;
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::string> fingers_;
    double notches_ = 0;
    double rings_ = 0;
};

/// Every text that a plugin can give is markup.
struct Markup : Wash {
    static constexpr const char* text = "<img src=x onerror=alert(1)>&amp;";

    explicit Markup(idleglow::Host host) { host.report("said", text); }

    static void declare(Declaration<Markup>& effect) {
        effect.about("markup", text, text);
        effect.credit(text, text);
        effect.group(text);
        const auto ignore = [](Markup&, const auto&) {};
        effect.addInt("number", ignore, 1, 0, 9).label(text).help(text).unit("<b>u</b>");
        effect.addChoice("choice", ignore, "one", {{"one", text}});
        effect.addText("text", ignore, text);
        effect.addKey("KeyA", text);
        effect.addReadout("said", text);
    }
};

/// Fails whenever its button is pressed.
struct Fragile : Wash {
    static void declare(Declaration<Fragile>& effect) {
        effect.about("fragile", "Fragile", "Handle with care.");
        effect.addTrigger("drop", [](Fragile&) { std::_Exit(7); });
    }
};

} // namespace

IDLEGLOW_PLUGIN(Sampler, Markup, Fragile)
