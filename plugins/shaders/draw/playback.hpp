// One running shader: its values, its clock and its picture.
#pragma once

#include "draw/clock.hpp"
#include "draw/input_textures.hpp"
#include "draw/mouse.hpp"
#include "draw/passes.hpp"

#include <set>

namespace shaders {

class Playback {
public:
    /// `shader` must outlive this. Throws a ShaderError if it does not compile.
    Playback(const Shader& shader, std::uint64_t seed, const std::function<void(double fraction)>& working);
    Playback(const Playback&) = delete;
    Playback& operator=(const Playback&) = delete;

    void addImport(const std::string& name, const Bitmap& image);

    /// Throws, and changes nothing, if it would make the buffers too large.
    void set(std::size_t input, const Numbers& value);
    void setFinish(Finish finish);
    void setAutoplay(bool on);

    /// A transition's, from 0 to 1, in place of its own.
    void setProgress(std::optional<double> progress);
    /// To change them.
    InputTextures& textures();
    bool lacksFont() const { return textures_.lacksFont(); }
    bool listens() const { return usesTempo_ || textures_.listens(); }

    void press(Mouse::Finger finger, double x, double y);
    void move(Mouse::Finger finger, double x, double y);
    void lift(Mouse::Finger finger);

    void resize(Size frame);
    /// Starts a new frame, unless `seconds` is 0 or the one before was never drawn.
    void advance(double seconds);

    /// Whether draw() would give the same picture as it last did.
    bool isStill() const;
    void draw(GLuint framebuffer, const Numbers& date, const Heard& heard);

private:
    void followPointer(double x, double y);
    bool autoplays() const;
    void setStandard(const Program& program, Size pass, double time, const Numbers& date) const;
    static void setTempo(const Program& program, const Heard& heard);
    void setInputs(const Program& program) const;

    const Shader& shader_;
    bool usesTempo_;
    bool timed_;
    double seed_;
    Copier copier_;
    Passes passes_;
    InputTextures textures_;
    std::map<std::string, Texture> imports_;
    std::vector<Numbers> values_;
    std::set<std::size_t> shownEvents_; ///< those that end with this frame
    Clock clock_;
    Mouse mouse_;
    Size frame_;
    Finish finish_ = Finish::opaque;
    bool autoplay_ = false;
    std::optional<double> progress_;
    bool drawn_ = false;  ///< since the frame began
    bool changed_ = true; ///< since it was last drawn
};

} // namespace shaders
