#include "draw/playback.hpp"

#include "glsl/name_clashes.hpp"

#include <algorithm>
#include <idleglow/cpp/audio.hpp>
#include <idleglow/cpp/random.hpp>

namespace shaders {
namespace {

Numbers numbersOf(Size size) {
    return {static_cast<double>(size.width), static_cast<double>(size.height), 1};
}

} // namespace

Playback::Playback(const Shader& shader, std::uint64_t seed,
                   const std::function<void(double fraction)>& working)
    : shader_(shader), usesTempo_(shader.uses("igBpm igBeats igPhase igBar igPulse")),
      timed_(usesTempo_ || shader.hasState() ||
             shader.uses("TIME TIMEDELTA FRAMEINDEX DATE iTime iGlobalTime iTimeDelta iFrame "
                         "iFrameRate iDate iChannelTime")),
      seed_(idleglow::Random(seed).uniform()), passes_(shader, copier_, working),
      textures_(shader, seed, copier_), clock_(shader.loopSeconds) {
    for (const Input& input : shader.inputs) {
        values_.push_back(input.initial);
    }
}

void Playback::addImport(const std::string& name, const Bitmap& image) {
    imports_.try_emplace(translatedName(name), image.size, GL_RGBA8, image.bytes.data());
}

void Playback::set(std::size_t input, const Numbers& value) {
    std::vector<Numbers> values = values_;
    values.at(input) = value;
    bufferSizes(shader_, frame_, values, largestTextureSide());
    changed_ = changed_ || values != values_;
    values_ = std::move(values);
    shownEvents_.erase(input);
}

void Playback::setProgress(std::optional<double> progress) {
    changed_ = std::exchange(progress_, progress) != progress || changed_;
}

void Playback::setFinish(Finish finish) {
    finish_ = finish;
    changed_ = true;
}

void Playback::setAutoplay(bool on) {
    autoplay_ = on;
    changed_ = true;
}

InputTextures& Playback::textures() {
    changed_ = true;
    return textures_;
}

void Playback::press(Mouse::Finger finger, double x, double y) {
    if (mouse_.press(finger, x, y)) {
        followPointer(x, y);
    }
}

void Playback::move(Mouse::Finger finger, double x, double y) {
    if (mouse_.move(finger, x, y)) {
        followPointer(x, y);
    }
}

void Playback::lift(Mouse::Finger finger) { changed_ = mouse_.lift(finger) || changed_; }

void Playback::followPointer(double x, double y) {
    if (const auto position = shader_.position()) {
        values_[*position] = {x, y};
    }
    changed_ = true;
}

void Playback::resize(Size frame) { changed_ = std::exchange(frame_, frame) != frame || changed_; }

void Playback::advance(double seconds) {
    if (drawn_ && (seconds > 0 || !timed_)) {
        drawn_ = false;
        passes_.nextFrame();
        clock_.nextFrame();
        textures_.keyboard.nextFrame();
        changed_ = mouse_.nextFrame() || changed_;
        for (const std::size_t event : std::exchange(shownEvents_, {})) {
            values_[event] = {};
            changed_ = true;
        }
    }
    clock_.advance(seconds);
}

bool Playback::autoplays() const {
    const auto progress = shader_.transition();
    return autoplay_ && progress && values_[*progress] == shader_.inputs[*progress].initial;
}

bool Playback::isStill() const { return !changed_ && !timed_ && !textures_.moves() && !autoplays(); }

void Playback::draw(GLuint framebuffer, const Numbers& date, const Heard& heard) {
    passes_.resize(bufferSizes(shader_, frame_, values_, largestTextureSide()));
    textures_.update(frame_, clock_.elapsed(), heard);
    const auto drawAt = [&](double time, double opacity) {
        passes_.draw({framebuffer, frame_, finish_, opacity}, textures_,
                     [&](const Program& program, Size pass) {
                         setStandard(program, pass, time, date);
                         setTempo(program, heard);
                         setInputs(program);
                     });
    };
    if (clock_.dissolved() < 1) {
        drawAt(clock_.overrun(), 1);
    }
    drawAt(clock_.time(), clock_.dissolved());
    for (std::size_t index = 0; index < values_.size(); ++index) {
        if (shader_.inputs[index].type == Input::Type::event && values_[index][0] != 0) {
            shownEvents_.insert(index);
        }
    }
    mouse_.drawn();
    drawn_ = true;
    changed_ = false;
}

void Playback::setStandard(const Program& program, Size pass, double time, const Numbers& date) const {
    const auto setAll = [&](std::initializer_list<std::string_view> names, const Numbers& value) {
        for (const std::string_view name : names) {
            program.set(name, value);
        }
    };
    setAll({"RENDERSIZE", "iResolution", "igx_size"}, numbersOf(pass));
    setAll({"TIME", "iTime", "iGlobalTime", "iChannelTime[0]", "iChannelTime[1]", "iChannelTime[2]",
            "iChannelTime[3]"},
           {time});
    setAll({"TIMEDELTA", "iTimeDelta"}, {clock_.delta()});
    setAll({"FRAMEINDEX", "iFrame"}, {static_cast<double>(clock_.frame())});
    program.set("DATE", date);
    program.set("iDate", {date[0], date[1] - 1, date[2], date[3]});
    program.set("iFrameRate", {clock_.delta() > 0 ? 1 / clock_.delta() : 60});
    program.set("iMouse", mouse_.uniform(pass));
    program.set("iSampleRate", {44100});
    program.set("igSeed", {seed_});
}

void Playback::setTempo(const Program& program, const Heard& heard) {
    constexpr double beatsInLap = 1024; // a float would lose the phase of a larger count
    const idleglow::Sound sound{.position = heard.position, .strength = heard.strength};
    program.set("igBpm", {heard.bpm});
    program.set("igBeats", {heard.position - beatsInLap * std::floor(heard.position / beatsInLap)});
    program.set("igPhase", {sound.phase()});
    program.set("igBar", {sound.bar()});
    program.set("igPulse", {sound.pulse()});
}

void Playback::setInputs(const Program& program) const {
    for (std::size_t index = 0; index < values_.size(); ++index) {
        const Input& input = shader_.inputs[index];
        const std::string name = translatedName(input.name);
        const Numbers& value = values_[index];
        if (input.isTexture()) {
            program.bind(name, textures_.of(index));
        } else {
            program.set(name,
                        input.inPixels ? Numbers{value[0] * frame_.width, value[1] * frame_.height} : value);
        }
    }
    if (progress_ || autoplays()) {
        const Input& progress = shader_.inputs[shader_.transition().value()];
        program.set("progress", {std::lerp(progress.min[0], progress.max[0],
                                           progress_.value_or(autoplayProgress(clock_.elapsed())))});
    }
    for (const auto& import : imports_) {
        program.bind(import.first, import.second);
    }
}

} // namespace shaders
