// What the ray tracer offers. Each list of choices is in the order of its enum.
#include "ray_tracer.hpp"

#include <idleglow/idleglow.hpp>

namespace rays {
namespace {

/// A target for a parameter whose value goes to one field of the look.
template <class Value>
auto into(Look RayTracer::*look, Value Look::*field) {
    return [=](RayTracer& tracer, auto value) { (tracer.*look).*field = static_cast<Value>(value); };
}

} // namespace

void RayTracer::declare(Declaration& effect) {
    effect.about("ray-tracer", "Ray tracer",
                 "Scenes and 3D models, ray traced into the cells of a terminal.");
    effect.credit("The idleglow authors", "MIT");
    effect.draws(idleglow::Kind::cells);
    effect.tags("interactive,music");
    effect.opens("model");
    declareScene(effect);
    declarePicture(effect);
    declareLight(effect);
    declareCamera(effect);
    effect.addReadout("triangles", "Triangles");

    effect.addCoverPreset("smooth", {"style=auto"});
    effect.addPreset("original", {"scene=triangle", "model=", "shading=classic", "style=blocks"});
    effect.addPreset("gyroscope", {"scene=gyroscope", "model=", "floor=grid"});
    effect.addPreset("marbles", {"scene=marbles", "model=", "style=pixels", "reflections=4"});
    effect.addPreset("furnace", {"scene=sponge", "model=", "floor=plain", "style=pixels"});
    effect.addPreset("stained-glass", {"finish=glass", "backdrop=day", "style=pixels"});
    effect.addPreset("typewriter", {"style=ascii", "floor=none", "backdrop=day", "exposure=1.5"});
    effect.addPreset("stardust", {"scene=gyroscope", "model=", "style=braille", "floor=grid"});
    effect.addPreset("dance", {"scene=gyroscope", "model=", "floor=grid", "speed=0.5", "focus=0.9"},
                     {"speed=beat,0.45,0.15", "focus=bass,0.06,0.12", "exposure=level,0.12,0.4"});
}

void RayTracer::declareScene(Declaration& effect) {
    effect.group("Scene");
    effect
        .addChoice("scene",
                   [](RayTracer& tracer, int id) { tracer.scenes_.choose(static_cast<SceneId>(id)); }, "knot",
                   {{"knot", "Knot"},
                    {"gyroscope", "Gyroscope"},
                    {"marbles", "Marbles"},
                    {"sponge", "Menger sponge"},
                    {"triangle", "Triangle"}})
        .label("Scene")
        .activeWhen("model=")
        .help("What is shown while there is no model.");
    effect.addFile("model", &RayTracer::load, "obj,stl,ply,gltf,glb")
        .companions("mtl,bin," IG_PICTURE_TYPES)
        .label("Model")
        .help("A 3D model to show in place of the scene.");
    effect
        .addChoice("up", [](RayTracer& tracer, int axis) { tracer.scenes_.setUp(static_cast<UpAxis>(axis)); },
                   "auto",
                   {{"auto", "By format"},
                    {"y", "Y"},
                    {"z", "Z"},
                    {"x", "X"},
                    {"minus-y", "-Y"},
                    {"minus-z", "-Z"},
                    {"minus-x", "-X"}})
        .label("Up axis")
        .activeWhen("model!=")
        .help("Which of the model's axes points up. By format, it is Z for STL and Y for the rest.");
    effect
        .addColor(
            "color", [](RayTracer& tracer, idleglow::Color color) { tracer.look_.paint = channelsOf(color); },
            0xFFDB935A)
        .label("Model colour")
        .activeWhen("model!=")
        .help("The colour of a model that has none of its own.");
    effect.addFloat("speed", &RayTracer::speed_, 1, -5, 5)
        .label("Speed")
        .unit("×")
        .help("How fast the scene turns: 0 holds it still, and less runs it backwards.");
}

void RayTracer::declarePicture(Declaration& effect) {
    effect.group("Picture");
    effect
        .addChoice("style", &RayTracer::chosenStyle_, "mosaic",
                   {{"mosaic", "Mosaic"},
                    {"half-blocks", "Half blocks"},
                    {"blocks", "Blocks"},
                    {"ascii", "ASCII"},
                    {"braille", "Braille"},
                    {"pixels", "Pixels"},
                    {"auto", "Automatic"}})
        .label("Style")
        .help("What the picture is made of. Automatic is mosaic in a terminal, and pixels elsewhere.");
    effect
        .addChoice("shading", into(&RayTracer::look_, &Look::shading), "lit",
                   {{"lit", "Lit"}, {"classic", "Classic"}})
        .label("Shading")
        .help("Lit has lamps, shadows, reflections and a floor. Classic dims each triangle by its slant and "
              "distance.");
    effect.addBool("transparent", into(&RayTracer::look_, &Look::transparent), false)
        .label("No background")
        .help("In a scene, the layers below show in its place.");
    effect.addFloat("fog", into(&RayTracer::look_, &Look::fog), 75, 1, 1000)
        .logarithmic()
        .label("Fog")
        .activeWhen("shading=classic")
        .unit("units")
        .help("The distance at which classic shading fades to black.");
    effect.addBool("antialias", into(&RayTracer::look_, &Look::antialias), true)
        .label("Smooth edges")
        .activeWhen("shading=lit")
        .help("Traces more rays along the edges of a lit picture.");
}

void RayTracer::declareLight(Declaration& effect) {
    effect.group("Lit shading");
    effect
        .addChoice("backdrop", into(&RayTracer::look_, &Look::backdrop), "auto",
                   {{"auto", "The scene's own"},
                    {"dusk", "Dusk"},
                    {"studio", "Studio"},
                    {"neon", "Neon"},
                    {"day", "Day"},
                    {"lagoon", "Lagoon"},
                    {"black", "Black"}})
        .label("Backdrop")
        .activeWhen("shading=lit")
        .help("The colours of the sky, the lamps and the floor.");
    effect
        .addChoice(
            "floor", into(&RayTracer::look_, &Look::floor), "checker",
            {{"checker", "Checkerboard"}, {"grid", "Glowing grid"}, {"plain", "Plain"}, {"none", "None"}})
        .label("Floor")
        .activeWhen("shading=lit")
        .help("What the scene stands on.");
    effect
        .addChoice("finish", into(&RayTracer::look_, &Look::finish), "own",
                   {{"own", "Its own"},
                    {"matte", "Matte"},
                    {"gloss", "Gloss"},
                    {"metal", "Metal"},
                    {"glass", "Glass"}})
        .label("Finish")
        .activeWhen("shading=lit")
        .help("What everything is made of. It keeps its colours.");
    effect.addBool("shadows", into(&RayTracer::look_, &Look::shadows), true)
        .label("Shadows")
        .activeWhen("shading=lit")
        .help("Whether the main lamp casts shadows.");
    effect.addInt("reflections", into(&RayTracer::look_, &Look::reflections), 3, 0, 6)
        .label("Reflections")
        .activeWhen("shading=lit")
        .unit("bounces")
        .help("How often a ray may bounce. After that it sees only the sky.");
    effect.addFloat("exposure", into(&RayTracer::look_, &Look::exposure), 1, 0.25, 4)
        .logarithmic()
        .label("Exposure")
        .unit("×")
        .help("How bright the picture is.");
}

void RayTracer::declareCamera(Declaration& effect) {
    effect.group("Camera");
    effect.addFloat("focus", &RayTracer::focus_, 1, 0.1, 10)
        .logarithmic()
        .label("Focus")
        .help("The length of the lens: a smaller focus is a wider view.");
    effect.addFloat("return_after", &RayTracer::returnSeconds_, 30, 0, 600)
        .label("Return after")
        .unit("s")
        .help("How long after the last touch the camera drifts home. At 0 it stays where it was left.");
    effect.addTrigger("reset_view", [](RayTracer& tracer) { tracer.controls_.reset(); })
        .label("Reset the view")
        .help("Puts the camera back where it started.");
    effect.takesPointer();
    effect.takesWheel();
    for (const CameraKey& key : cameraKeys()) {
        effect.addKey(key.code, key.label, key.pad);
    }
}

} // namespace rays

IDLEGLOW_PLUGIN(rays::RayTracer)
