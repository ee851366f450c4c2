#include "shader_effect.hpp"

namespace shaders {
namespace {

Bitmap forTexture(const idleglow::Image& image) {
    return bitmapOf({image.width, image.height}, image.pixels, std::min(largestTextureSide(), 4096));
}

} // namespace

ShaderEffect::ShaderEffect(idleglow::Host host, std::shared_ptr<const Loaded> loaded)
    : host_(host), loaded_(std::move(loaded)),
      playback_(loaded_->shader, host.seed(), [host](double fraction) {
          if (fraction > 0) {
              host.progress(fraction, "Compiling the shader");
          }
      }) {
    const Shader& shader = loaded_->shader;
    for (std::size_t index = 0; index < shader.imports.size(); ++index) {
        const Import& import = shader.imports[index];
        try {
            playback_.addImport(import.name, forTexture(host.decodeImage(loaded_->imported.at(index))));
        } catch (const std::runtime_error& error) {
            throw ShaderError(shader.fragment.file, import.line, inQuotes(import.path) + ": " + error.what());
        }
    }
}

void ShaderEffect::layout(const idleglow::Output& output, idleglow::Layout& layout) {
    // A frame that would be too large for the driver is stretched from the largest that is not.
    const double largest = static_cast<double>(largestTextureSide()) / std::max(output.width, output.height);
    const double scale = std::min(scale_ > 0 ? scale_ : 1, largest);
    layout.width = std::max(1, static_cast<int>(std::lround(output.width * scale)));
    layout.height = std::max(1, static_cast<int>(std::lround(output.height * scale)));
    layout.smooth = true;
    layout.adaptive = scale_ == 0;
    live_ = output.live;
    playback_.resize({layout.width, layout.height});
    if (!audio_ && playback_.listens()) {
        audio_.emplace(host_);
    }
}

void ShaderEffect::input(const idleglow::Input& input) {
    const Mouse::Finger finger{input.player, input.pointer};
    switch (input.type) {
    case idleglow::Input::Type::pointerDown: playback_.press(finger, input.x, 1 - input.y); break;
    case idleglow::Input::Type::pointerMove: playback_.move(finger, input.x, 1 - input.y); break;
    case idleglow::Input::Type::pointerUp: playback_.lift(finger); break;
    default: break;
    }
}

void ShaderEffect::step(const idleglow::Time& time) { playback_.advance(time.delta * speed_); }

void ShaderEffect::drawGl(idleglow::GlFrame& frame) {
    if (playback_.isStill() && !frame.fresh()) {
        frame.unchanged();
        return;
    }
    const idleglow::Sound sound = audio_ ? audio_->sound() : idleglow::Sound{};
    playback_.draw(frame.framebuffer(),
                   live_ ? localDate(std::chrono::system_clock::now()) : fixedDate(frame.seconds()),
                   {sound.spectrum, sound.waveform});
}

void ShaderEffect::setImage(std::size_t input, const idleglow::File& file) {
    playback_.textures().setImage(input,
                                  file.empty() ? std::nullopt : std::optional(forTexture(file.image())));
}

} // namespace shaders
