#include "draw/input_textures.hpp"

#include "embedded_files.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace shaders {

InputTextures::InputTextures(const Shader& shader, std::uint64_t seed, Copier& copier)
    : shader_(shader), seed_(seed), copier_(copier), slots_(shader.inputs.size()) {
    std::size_t others = shader.findInput("inputImage") || shader.findInput("startImage") ? 1 : 0;
    for (std::size_t index = 0; index < slots_.size(); ++index) {
        const Input& input = shader.inputs[index];
        const bool pictured = input.type == Input::Type::image || input.type == Input::Type::channel;
        if (pictured && !isAmong(input.name, "inputImage startImage")) {
            slots_[index].picture = input.name == "endImage" ? 1 : others++ % pictures_.size();
        }
    }
}

bool InputTextures::isFitted(const Input& input) {
    return input.type == Input::Type::image && isAmong(input.name, "inputImage startImage endImage");
}

void InputTextures::setImage(std::size_t input, const std::optional<Bitmap>& image, bool mipmaps) {
    Slot& slot = slots_.at(input);
    slot.adjusted.reset();
    slot.made.reset();
    slot.drawn.reset();
    slot.image.reset();
    if (!image) {
        return;
    }
    slot.image.emplace(image->size, GL_RGBA8, image->bytes.data());
    if (shader_.inputs[input].type == Input::Type::channel) {
        slot.image->setWrap(GL_REPEAT);
    }
    if (shader_.inputs[input].type == Input::Type::channel || (mipmaps && isFitted(shader_.inputs[input]))) {
        slot.image->makeMipmaps();
    }
}

void InputTextures::setContent(std::size_t input, Input::Content content) {
    slots_.at(input).chosen = content;
    slots_[input].made.reset();
    slots_[input].adjusted.reset();
}

void InputTextures::setFit(Fit fit) {
    fit_ = fit;
    for (Slot& slot : slots_) {
        slot.drawn.reset();
    }
}

void InputTextures::setLive(std::size_t input, Texture frame, bool unpremultiplies) {
    slots_.at(input).live = std::move(frame);
    slots_[input].unpremultiplies = unpremultiplies;
}

void InputTextures::clearLive() {
    for (Slot& slot : slots_) {
        slot.live.reset();
    }
}

Input::Content InputTextures::contentOf(std::size_t input) const {
    const Input& declared = shader_.inputs[input];
    const Slot& slot = slots_[input];
    if (declared.type == Input::Type::audio || declared.type == Input::Type::spectrum) {
        return Input::Content::audio;
    }
    if (slot.chosen != Input::Content::automatic) {
        return slot.chosen;
    }
    return slot.image ? Input::Content::image : declared.guessed;
}

bool InputTextures::holds(Input::Content content) const {
    for (std::size_t input = 0; input < slots_.size(); ++input) {
        if (contentOf(input) == content) {
            return true;
        }
    }
    return false;
}

bool InputTextures::moves() const {
    for (std::size_t input = 0; input < slots_.size(); ++input) {
        if (shader_.inputs[input].type == Input::Type::image && !slots_[input].image && !slots_[input].live) {
            return true;
        }
    }
    return listens() || holds(Input::Content::keyboard);
}

void InputTextures::update(Size frame, double seconds, const Heard& heard) {
    for (std::size_t index = 0; index < slots_.size(); ++index) {
        const Input& input = shader_.inputs[index];
        Slot& slot = slots_[index];
        if (!input.isTexture()) {
            continue;
        }
        if (slot.live) {
            slot.current = slot.unpremultiplies ? unpremultiplied(slot) : *slot.live;
        } else if (input.type != Input::Type::image) {
            slot.current = channel(index, heard);
        } else if (slot.image) {
            slot.current = isFitted(input) && fit_ != Fit::original ? fitted(slot, frame) : *slot.image;
        } else {
            slot.current = drifting(slot.picture, frame, seconds);
        }
    }
}

TextureView InputTextures::channel(std::size_t input, const Heard& heard) {
    Slot& slot = slots_[input];
    const Stock stock = shader_.inputs[input].stock;
    switch (contentOf(input)) {
    case Input::Content::audio: return sound(input, heard);
    case Input::Content::noise: return adjusted(input, noise(slot, stock, shader_.inputs[input].upsideDown));
    case Input::Content::sky: return sky();
    case Input::Content::volume: return (volume_ ? *volume_ : volume_.emplace(seed_)).view();
    case Input::Content::keyboard:
        return slot.made.emplace(Size{256, 3}, GL_RGBA8, keyboard.show().bytes.data());
    case Input::Content::font:
        if (!slot.made && font_) {
            slot.made.emplace(font_->size, GL_RGBA8, font_->bytes.data()).makeMipmaps();
            slot.made->setWrap(GL_REPEAT);
        }
        return slot.made ? adjusted(input, *slot.made) : TextureView();
    default: return adjusted(input, slot.image ? *slot.image : still(slot, stock));
    }
}

const Texture& InputTextures::adjusted(std::size_t input, const Texture& texture) {
    const Input& declared = shader_.inputs[input];
    std::optional<Target>& copy = slots_[input].adjusted;
    if (!copy && (declared.upsideDown || declared.srgb)) {
        copy.emplace(texture.size());
        copier_.copy(texture, {.height = declared.upsideDown ? -1.0 : 1.0}, Finish::keep, declared.srgb);
        copy->makeMipmaps();
    }
    return copy ? *copy : texture; // NOLINT(bugprone-return-const-ref-from-parameter): callers own it
}

TextureView InputTextures::sky() {
    if (!sky_) {
        const Program program(embeddedFile("sky.glsl"));
        sky_.emplace(512, GL_RGBA8).paint(program);
        glBindTexture(GL_TEXTURE_CUBE_MAP, sky_->view().name);
        glGenerateMipmap(GL_TEXTURE_CUBE_MAP);
    }
    return sky_->view();
}

const Texture& InputTextures::sound(std::size_t input, const Heard& heard) {
    const Input& declared = shader_.inputs[input];
    const Size size{declared.samples > 0 ? declared.samples : 512,
                    declared.type == Input::Type::channel ? 2 : 1};
    std::vector<float> texels;
    if (declared.type != Input::Type::audio) {
        appendSpectrum(texels, heard.spectrum, size.width);
    }
    if (declared.type != Input::Type::spectrum) {
        appendWave(texels, heard.waveform, size.width);
    }
    std::optional<Texture>& made = slots_[input].made;
    if (!made || made->size() != size) {
        made.emplace(size, GL_RGBA16F);
    }
    made->upload(texels.data());
    return *made;
}

const Texture& InputTextures::noise(Slot& slot, Stock stock, bool upsideDown) const {
    if (!slot.made) {
        // Shadertoy has had its noise both ways up, and a shader has the offset of the one it was written
        // for.
        const Tokens& code = shader_.fragment.tokens;
        const Bitmap bitmap = noiseBitmap(
            seed_, (mentions(code, "239.0") || mentions(code, "239.")) != upsideDown ? 239 : 17, stock);
        slot.made.emplace(bitmap.size, GL_RGBA8, bitmap.bytes.data());
        slot.made->setWrap(GL_REPEAT);
        if (!shader_.tabs.empty()) {
            slot.made->makeMipmaps();
        }
    }
    return *slot.made;
}

const Texture& InputTextures::fitted(Slot& slot, Size frame) {
    if (!slot.drawn || slot.drawn->size() != frame) {
        const double wider = frame.aspect() / slot.image->size().aspect();
        Copier::Window window;
        if (fit_ != Fit::stretch && (wider > 1) == (fit_ == Fit::fill)) {
            window.height = 1 / wider;
        } else if (fit_ != Fit::stretch) {
            window.width = wider;
        }
        slot.drawn.emplace(frame);
        copier_.copy(*slot.image, window);
    }
    return *slot.drawn;
}

const Texture& InputTextures::unpremultiplied(Slot& slot) {
    if (!slot.straight || slot.straight->size() != slot.live->size()) {
        slot.straight.emplace(slot.live->size());
    }
    slot.straight->drawInto();
    copier_.copy(*slot.live, {}, Finish::unpremultiplied);
    return *slot.straight;
}

const Texture& InputTextures::still(Slot& slot, Stock stock) {
    if (!slot.drawn) {
        if (stock >= Stock::stone) {
            const Program program(embeddedFile("stock.glsl"));
            slot.drawn.emplace(Size{512, 512});
            program.set("kind",
                        {static_cast<double>(static_cast<int>(stock) - static_cast<int>(Stock::stone))});
            program.draw();
        } else {
            slot.drawn = painted(slot.picture, {1024, 576});
        }
        slot.drawn->makeMipmaps();
        slot.drawn->setWrap(GL_REPEAT);
    }
    return *slot.drawn;
}

const Texture& InputTextures::drifting(std::size_t picture, Size frame, double seconds) {
    constexpr double shown = 0.9;
    Picture& kept = pictures_.at(picture);
    if (!kept.view || kept.view->size() != frame) {
        const auto grown = [](int side) {
            return std::min(static_cast<int>(side / shown), largestTextureSide());
        };
        kept.whole = painted(picture, {grown(frame.width), grown(frame.height)});
        kept.view.emplace(frame);
        kept.seconds.reset();
    }
    if (std::exchange(kept.seconds, seconds) != seconds) {
        const double room = (1 - shown) / 2;
        kept.view->drawInto();
        copier_.copy(*kept.whole, {0.5 + room * std::sin(seconds * 0.23),
                                   0.5 + room * std::sin(seconds * 0.17), shown, shown});
    }
    return *kept.view;
}

Target InputTextures::painted(std::size_t picture, Size size) {
    std::optional<Program>& program = pictures_.at(picture).program;
    if (!program) {
        program.emplace(embeddedFile(picture == 0 ? "lake.glsl" : "balloons.glsl"));
    }
    Target target(size);
    program->use();
    program->set("RENDERSIZE", {static_cast<double>(size.width), static_cast<double>(size.height)});
    program->draw();
    return target;
}

} // namespace shaders
