// Turns .tint files into effects, and has two of its own. Each line of a file is one of:
//
//     color RRGGBB      param ID            use COMPANION (which has a colour)     maybe COMPANION
//     crash             hang                gl (asks for a context to describe)
//     fail-to-create    hang-in-draw        long-error
#include <idleglow/idleglow.hpp>

#include <cstdlib>
#include <sstream>

namespace {

constexpr std::size_t maxBytes = 1 << 20;

[[noreturn]] void hang() {
    while (true) {
        ::pause();
    }
}

idleglow::Color colorFrom(const std::string& hex) { return std::stoul(hex, nullptr, 16); }

struct Recipe {
    idleglow::Color color = 0;
    std::string companion; ///< read by the instance
    std::string failure;
    bool hangs = false;
};

class Tint : public idleglow::Effect {
public:
    static constexpr const char* fileTypes = "tint,hue";
    static constexpr const char* companionTypes = "ink";

    Tint(idleglow::Source source, Recipe recipe) : recipe_(std::move(recipe)) {
        if (!recipe_.failure.empty()) {
            throw std::runtime_error(recipe_.failure);
        }
        if (!recipe_.companion.empty()) {
            recipe_.color = colorFrom(source.openCompanion(recipe_.companion).read(maxBytes));
        }
    }

    static void declare(idleglow::Declaration<Tint>& effect, idleglow::Source source, idleglow::Host host) {
        Recipe recipe;
        std::istringstream lines(source.open().read(maxBytes));
        int number = 0;
        for (std::string line; std::getline(lines, line);) {
            const std::string place = source.name() + ":" + std::to_string(++number) + ": ";
            const std::string word = line.substr(0, line.find(' '));
            const std::string rest = line.substr(line.find(' ') + 1);
            if (word == "color") {
                recipe.color = colorFrom(rest);
            } else if (word == "param") {
                effect.addFloat(
                    rest, [](Tint&, double) {}, 0, 0, 10);
            } else if (word == "use") {
                source.openCompanion(recipe.companion = rest);
            } else if (word == "maybe") {
                recipe.companion = source.findCompanion(rest) ? rest : "";
            } else if (word == "gl") {
                source.startGl();
                effect.about("", "", host.gl<const char* (*)(unsigned)>("glGetString")(0x1F02)); // GL_VERSION
            } else if (word == "fail-to-create") {
                recipe.failure = place + "it does not compile\nand here is why";
            } else if (word == "hang-in-draw") {
                recipe.hangs = true;
            } else {
                misbehave(word, place);
            }
        }
        effect.creates([source, recipe](idleglow::Host) { return std::make_unique<Tint>(source, recipe); });
    }

    void drawPixels(idleglow::Pixels& frame) override {
        if (recipe_.hangs) {
            hang();
        }
        frame.fill(recipe_.color);
    }

private:
    [[noreturn]] static void misbehave(const std::string& word, const std::string& place) {
        if (word == "crash") {
            std::abort();
        }
        if (word == "hang") {
            hang();
        }
        const std::string padding(word == "long-error" ? 10'000 : 0, '.');
        throw std::runtime_error(place + "unknown word\n" + padding + word);
    }

    Recipe recipe_;
};

/// Reports what it has been given. Its frame is `size` wide, and it refuses a size of 13.
class Gauge : public idleglow::Effect {
public:
    explicit Gauge(idleglow::Host host) : host_(host) {}

    static void declareAs(idleglow::Declaration<Gauge>& effect, const char* id) {
        effect.about(id, id, "");
        effect.addInt("size", &Gauge::resize, 4, 1, 100);
        effect.addBool("listen", &Gauge::listen, false);
        for (const char* readout : {"draws", "sizes", "stepped", "on", "bass", "beats", "bin", "sample"}) {
            effect.addReadout(readout, readout);
        }
        effect.addPreset("dance", {"size=2"}, {"size=bass,0.25"});
    }

    void layout(const idleglow::Output& /*output*/, idleglow::Layout& layout) override {
        layout.width = size_;
    }
    void step(const idleglow::Time& /*time*/) override { host_.report("stepped", size_); }

    void drawPixels(idleglow::Pixels& /*frame*/) override {
        host_.report("draws", ++draws_);
        if (audio_) {
            const idleglow::Sound sound = audio_->sound();
            host_.report("on", sound.on ? 1 : 0);
            host_.report("bass", sound.bass);
            host_.report("beats", sound.beats);
            host_.report("bin", sound.spectrum.back());
            host_.report("sample", sound.waveform.back());
        }
    }

private:
    void resize(int size) {
        if (size == 13) {
            throw std::runtime_error("that is unlucky");
        }
        size_ = size;
        host_.report("sizes", ++sizes_);
    }

    void listen(bool wanted) {
        if (wanted) {
            audio_.emplace(host_);
        }
    }

    idleglow::Host host_;
    std::optional<idleglow::Audio> audio_;
    int size_ = 0;
    int sizes_ = 0;
    int draws_ = 0;
};

struct FirstGauge {
    using EffectType = Gauge;
    static void declare(idleglow::Declaration<Gauge>& effect) { Gauge::declareAs(effect, "gauge"); }
};

struct SecondGauge {
    using EffectType = Gauge;
    static void declare(idleglow::Declaration<Gauge>& effect) { Gauge::declareAs(effect, "gauge-2"); }
};

} // namespace

IDLEGLOW_PLUGIN(FirstGauge, Tint, SecondGauge)
