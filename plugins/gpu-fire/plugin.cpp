#include "fire.hpp"

#include <idleglow/idleglow.hpp>

namespace gpu_fire {

class GpuFire : public idleglow::Effect, public Settings {
public:
    explicit GpuFire(idleglow::Host host) : host_(host), fire_(host.glslHeader(), host.seed()) {}

    static void declare(idleglow::Declaration<GpuFire>& effect) {
        effect.about("gpu-fire", "GPU fire",
                     "The demoscene fire as shaders: burn the floor, a cube, your text or your picture.");
        effect.credit("The idleglow authors", "MIT");
        effect.draws(idleglow::Kind::gl);
        effect.tags("interactive,music");
        effect.stepRate(60);
        effect.takesPointer();
        effect.takesFind();
        declareSource(effect);
        declareFlames(effect);
        declarePresets(effect);
    }

    void layout(const idleglow::Output& output, idleglow::Layout& layout) override {
        if (source == Source::text) {
            host_.progress(-1, "Setting the text");
        }
        fire_.configure(*this, {output.width, output.height});
        layout.width = fire_.heat().size().width;
        layout.height = fire_.heat().size().height;
        layout.smooth = true;
        layout.transparent = transparent_;
        layout.stepRate = speed_;
    }

    void input(const idleglow::Input& input) override {
        flares_.input(input);
        const Fingers::Id id{input.player, input.pointer};
        const Spot spot{static_cast<float>(input.x), static_cast<float>(input.y)};
        switch (input.type) {
        case idleglow::Input::Type::pointerDown: fire_.fingers().press(id, spot, input.secondary); break;
        case idleglow::Input::Type::pointerMove: fire_.fingers().move(id, spot); break;
        case idleglow::Input::Type::pointerUp: fire_.fingers().lift(id); break;
        default: break;
        }
    }

    void step(const idleglow::Time& time) override {
        for (const doom_fire::FlareDisc& disc : flares_.step(time.delta)) {
            fire_.flare(disc);
        }
        fire_.step(time.seconds);
    }

    void drawGl(idleglow::GlFrame& /*frame*/) override { fire_.draw(); }

private:
    static void declareSource(idleglow::Declaration<GpuFire>& effect) {
        effect.group("What burns");
        effect
            .addChoice("source", &Settings::source, "floor",
                       {{"floor", "The floor"},
                        {"cube", "A spinning cube"},
                        {"text", "Text"},
                        {"image", "An image"}})
            .label("Source")
            .help("Where the fuel goes; with no text or no image to burn, it goes to the floor.");
        effect.addText("text", &Settings::text, "idleglow")
            .label("Text")
            .activeWhen("source=text")
            .help("It can be in any script that the system has a font for.");
        effect.addText("font", &Settings::font, "Sans Bold")
            .label("Font")
            .activeWhen("source=text")
            .help("A system font's family and style, such as Serif Bold Italic.");
        effect.addColor("text_color", &Settings::textColor, 0xFFFFF5DC)
            .label("Text colour")
            .activeWhen("source=text")
            .help("The colour of the letters over their flames.");
        effect.addFile("image", &GpuFire::setImage, IG_PICTURE_TYPES)
            .label("Image")
            .activeWhen("source=image")
            .help("A picture of up to 64 MB and 64 megapixels.");
        effect.addFloat("source_size", &Settings::sourcePercent, 75, 10, 100)
            .label("Size")
            .activeWhen("source=cube,text,image")
            .unit("%")
            .help("How much of the screen the cube, the text or the image takes.");
        effect.addFloat("overlay", &Settings::overlay, 1, 0, 1)
            .label("Overlay")
            .activeWhen("source=text,image")
            .help("How solidly the text or the image shows over its flames; at 0 there is only fire.");
        effect.addFloat("brush_size", &Settings::brushPercent, 7, 2, 40)
            .label("Brush size")
            .unit("%")
            .help("The width of a finger's flame, as a share of the screen's height.");
    }

    static void declareFlames(idleglow::Declaration<GpuFire>& effect) {
        std::vector<idleglow::Choice> names;
        for (const Palette& palette : palettes()) {
            names.push_back({palette.id, palette.label});
        }
        effect.group("Flames");
        effect
            .addChoice(
                "palette", [](GpuFire& self, int index) { self.fire_.setPalette(palettes()[index]); },
                "classic", names)
            .label("Palette")
            .help("The colours of the flames.");
        effect
            .addChoice("kernel", &Settings::kernel, "classic",
                       {{"classic", "Classic grain"}, {"smooth", "Smooth"}})
            .label("Kernel")
            .help("The classic kernel has a checkerboard grain, which the smooth one blends away.");
        effect.addBool("transparent", &GpuFire::transparent_, false)
            .label("No background")
            .help("In a scene, the layers below show in its place.");
        effect.addFloat("oxygen", &Settings::oxygen, 0.9, 0, 1)
            .label("Oxygen")
            .help("More oxygen gives taller flames.");
        effect.addFloat("turbulence", &Settings::turbulence, 0, 0, 1)
            .label("Turbulence")
            .help("Eddies that tear the fire into tongues; the original has none.");
        effect.addFloat("wind", &Settings::wind, 0, -2, 2)
            .label("Wind")
            .unit("cells/step")
            .help("Blows to the right, or to the left below 0.");
        effect.addFloat("min_fuel", &Settings::minFuel, 0, 0, 1)
            .label("Least fuel")
            .help("Random fuel is raised to this, for a hotter and steadier fire.");
        effect.addFloat("max_fuel", &Settings::maxFuel, 1, 0, 1)
            .label("Most fuel")
            .help("Random fuel is then cut down to this; at 0 only fingers burn.");
        effect.addFloat("speed", &GpuFire::speed_, 60, 1, 240)
            .label("Speed")
            .unit("steps/s")
            .help("Flames rise a little over a row in each step.");
        effect.addInt("rows", &Settings::rows, 240, 24, 1080)
            .label("Rows")
            .unit("cells")
            .help("The height of the heat map: more rows give a sharper picture and smaller flames.")
            .logarithmic();
    }

    static void declarePresets(idleglow::Declaration<GpuFire>& effect) {
        effect.addCoverPreset("bonfire", {"palette=blaze", "kernel=smooth", "turbulence=0.7", "oxygen=0.98",
                                          "min_fuel=0.75", "speed=120"});
        effect.addPreset("embers", {"palette=embers", "kernel=smooth", "turbulence=1", "oxygen=0.96",
                                    "min_fuel=0.9", "speed=60"});
        effect.addPreset("demoscene", {"source=cube", "oxygen=0.7"});
        effect.addPreset("cold-cube", {"source=cube", "palette=gas", "kernel=smooth", "turbulence=0.6",
                                       "oxygen=0.85", "min_fuel=0.8", "source_size=65"});
        effect.addPreset("burning-word", {"source=text", "palette=blaze", "kernel=smooth", "turbulence=0.8",
                                          "oxygen=0.94", "min_fuel=0.5", "rows=300", "font=Serif Bold"});
        effect.addPreset("aurora", {"palette=aurora", "kernel=smooth", "turbulence=0.45", "oxygen=0.99",
                                    "min_fuel=0.5", "max_fuel=0.5", "wind=0.2", "speed=30"});
        effect.addPreset("dance",
                         {"source=cube", "palette=gas", "kernel=smooth", "turbulence=0.5", "oxygen=0.75",
                          "min_fuel=0.7", "source_size=54"},
                         {"source_size=bass,0.3,0.1", "oxygen=level,0.22,0.2", "turbulence=treble,0.5,0.3"});
    }

    void setImage(const idleglow::File& file) {
        if (file.empty()) {
            fire_.setImage({});
            return;
        }
        const idleglow::Image image = idleglow::Clip(file).image(2048);
        host_.progress(-1, "Scaling the image");
        fire_.setImage(fuelPictureFrom({image.width, image.height}, image.pixels));
    }

    idleglow::Host host_;
    Fire fire_;
    doom_fire::Flares flares_;

    double speed_ = 0;
    bool transparent_ = false;
};

} // namespace gpu_fire

IDLEGLOW_PLUGIN(gpu_fire::GpuFire)
