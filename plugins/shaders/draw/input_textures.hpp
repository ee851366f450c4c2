// The textures behind a shader's image, sound and channel inputs.
#pragma once

#include "draw/copier.hpp"
#include "draw/keyboard.hpp"
#include "draw/solid_textures.hpp"
#include "draw/texels.hpp"

namespace shaders {

/// How the user's image is made the size of the frame, for the inputs that a filter or a transition works on.
enum class Fit { fill, whole, stretch, original };

struct Heard {
    std::span<const float> spectrum;
    std::span<const float> waveform;
    double bpm = 0;
    double position = 0;
    double strength = 0;
};

class InputTextures {
public:
    /// Inputs are known by their index in `shader`, which must outlive this.
    InputTextures(const Shader& shader, std::uint64_t seed, Copier& copier);

    /// With no image, the input goes back to a built-in picture.
    void setImage(std::size_t input, const std::optional<Bitmap>& image, bool mipmaps = true);
    /// A channel needs the font, which setFont() has not been given.
    bool lacksFont() const { return !font_ && holds(Input::Content::font); }
    void setFont(const Bitmap& font) { font_ = font; }
    void setContent(std::size_t input, Input::Content content);
    void setFit(Fit fit);

    /// A frame from the host, in place of any image. With `unpremultiplies`, the shader gets straight alpha,
    /// as ISF has it.
    void setLive(std::size_t input, Texture frame, bool unpremultiplies);
    void clearLive();

    static bool isFitted(const Input& input);
    bool listens() const { return holds(Input::Content::audio); }
    /// Whether any of them changes by itself.
    bool moves() const;

    /// Brings each up to date. It changes the framebuffer and the program.
    void update(Size frame, double seconds, const Heard& heard);
    /// Good from one update() until anything else is called.
    const TextureView& of(std::size_t input) const { return slots_[input].current; }

    Keyboard keyboard;

private:
    struct Slot {
        Input::Content chosen = Input::Content::automatic;
        std::size_t picture = 0; ///< which built-in one it shows
        std::optional<Texture> live;
        bool unpremultiplies = false;
        std::optional<Target> straight; ///< `live` with straight alpha
        std::optional<Texture> image;
        std::optional<Texture> made;    ///< its sound, noise, keys or font
        std::optional<Target> drawn;    ///< its fitted image, or a channel's picture
        std::optional<Target> adjusted; ///< see adjusted()
        TextureView current;
    };

    /// A built-in picture drifts, so that filters of motion have some to work on.
    struct Picture {
        std::optional<Program> program;
        std::optional<Target> whole;
        std::optional<Target> view;
        std::optional<double> seconds;
    };

    Input::Content contentOf(std::size_t input) const;
    const Texture& sound(std::size_t input, const Heard& heard);
    bool holds(Input::Content content) const;
    TextureView channel(std::size_t input, const Heard& heard);
    /// Upside down or linear, if the input's sampler says so.
    const Texture& adjusted(std::size_t input, const Texture& texture);
    const Texture& noise(Slot& slot, Stock stock, bool upsideDown) const;
    TextureView sky();
    const Texture& fitted(Slot& slot, Size frame);
    const Texture& unpremultiplied(Slot& slot);
    const Texture& still(Slot& slot, Stock stock);
    const Texture& drifting(std::size_t picture, Size frame, double seconds);
    Target painted(std::size_t picture, Size size);

    const Shader& shader_;
    std::uint64_t seed_;
    Copier& copier_;
    Fit fit_ = Fit::fill;
    std::vector<Slot> slots_;
    std::array<Picture, 2> pictures_;
    std::optional<Bitmap> font_;
    std::optional<CubeMap> sky_;
    std::optional<NoiseVolume> volume_;
};

} // namespace shaders
