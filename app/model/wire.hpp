// The messages between the host and a runner.
//
// The host makes one request at a time, and the runner ends each with one reply. Meanwhile the runner may
// send Working, or ask for a descriptor and wait for the Grant. Both programs come from one build, so the
// format has no version.
//
// Where GPU buffers are shared, a request and its reply each come with a fence: a sync file that signals once
// the sender's drawing is done.
#pragma once

#include "base/posix_handles.hpp"
#include "model/dma_buffer.hpp"
#include "model/frame.hpp"
#include "model/input.hpp"
#include "model/phone.hpp"
#include "model/sound.hpp"
#include "model/tempo.hpp"
#include "model/value.hpp"

#include <optional>
#include <tuple>

namespace glow::wire {

constexpr std::size_t maxMessageBytes = Channel::maxMessageBytes;
constexpr std::size_t maxWarnings = 20;
constexpr std::size_t maxWarningBytes = 400;
constexpr std::size_t maxReasonBytes = 16 * 1024; ///< room for all that a compiler says

/// Where a runner finds its end of the socket pair, and the plugin.
constexpr int channelDescriptor = 3;
constexpr int pluginDescriptor = 4;

/// A parameter's value. A file is only a name, and a handle by which the runner may ask for it.
struct Setting {
    std::string id;
    double number = 0;
    double x = 0;
    double y = 0;
    std::string text;
    std::uint32_t color = 0;
    std::uint32_t asset = 0;
    auto fields() { return std::tie(id, number, x, y, text, color, asset); }
};

struct TimedInput {
    double seconds = 0;
    Input input;
    auto fields() {
        return std::tie(seconds, input.type, input.code, input.pointer, input.secondary, input.x, input.y,
                        input.player, input.color, input.guest, input.name);
    }
};

struct Heard {
    bool on = false; ///< whether capture is
    Sound sound;
    Tempo tempo;
    auto fields() {
        return std::tie(on, sound.level, sound.bass, sound.mid, sound.treble, sound.beat, sound.beats,
                        sound.spectrum, sound.waveform, tempo.bpm, tempo.position, tempo.strength);
    }
    bool operator==(const Heard&) const = default;
};

/// What a filter or a transition works on. Each frame has the output's size. They follow each other in one
/// buffer, unless they are on the GPU.
struct InputFrames {
    std::uint32_t count = 0;
    bool changed = false;
    bool transparent = false;
    double progress = 0;
    std::uint32_t images = 0; ///< 0 unless they are on the GPU. It changes when their buffers do.

    auto fields() { return std::tie(count, changed, transparent, progress, images); }
};

// Requests.

/// Answered by a Described for each effect, by Reads if the plugin turns files into effects, and then
/// Finished.
struct Scan {
    static auto fields() { return std::tie(); }
};

/// Answered by a Described for the file, which is to be had through WantSource, and then Finished.
struct Describe {
    std::string file; ///< its name
    auto fields() { return std::tie(file); }
};

/// Answered by Probed, with no plugin loaded.
struct Probe {
    bool gl = false;
    std::string privateFile; ///< if given, the runner tries on it, and on the host, what a plugin must not do
    std::string renderNode;  ///< see Start
    Size copy; ///< if given, the runner copies an input frame of this size to a frame, both on the GPU
    auto fields() { return std::tie(gl, privateFile, renderNode, copy.width, copy.height); }
};

/// Creates the effect. Answered by a Renderer if it is a gl one, and then Finished.
struct Start {
    std::string effect;
    std::uint64_t seed = 0;
    bool strict = false;    ///< also watch for writes outside the frame, and for GL errors
    std::string file;       ///< the name of the file that is the effect, if one is
    bool gl = false;        ///< whether its frames are
    std::string renderNode; ///< the GPU to try first
    std::string stored;     ///< the effect's store
    auto fields() { return std::tie(effect, seed, strict, file, gl, renderNode, stored); }
};

/// Applies the modulated values, gives the inputs at their times, moves the clock on, applies the settings,
/// and draws. Answered by Advanced.
struct Advance {
    std::vector<TimedInput> inputs;
    double seconds = 0;
    std::vector<Setting> settings;
    OutputFormat output;
    bool draw = false;
    std::vector<Setting> modulated;    ///< each stands in for its setting, until it is released
    std::vector<std::string> released; ///< parameter ids
    std::optional<Heard> heard;        ///< if it changed, and the effect listens
    InputFrames frames;                ///< only with `draw`
    std::uint32_t sharing = 0;         ///< see FramePath
    std::optional<std::string> stored; ///< if someone else has changed the store
    auto fields() {
        return std::tie(inputs, seconds, settings, output.pixels.width, output.pixels.height,
                        output.cells.width, output.cells.height, output.terminal, output.live, draw,
                        modulated, released, heard, frames, sharing, stored);
    }
};

/// Destroys the effect. Answered by Finished.
struct Stop {
    static auto fields() { return std::tie(); }
};

/// Comes with the descriptor that was asked for, or with the reason why not.
struct Grant {
    std::string refusal;
    DmaLayout image; ///< for WantImage and WantInputImage
    auto fields() { return std::tie(refusal, image); }
};

/// Decodes more of a sound file, which is to be had through WantSource. Answered by Samples.
struct ReadSound {
    int rate = 0; ///< the same each time
    bool loops = false;
    bool onlyCount = false; ///< it goes on to the end, and sends no samples
    auto fields() { return std::tie(rate, loops, onlyCount); }
};

using Request = std::variant<Scan, Probe, Start, Advance, Stop, Grant, Describe, ReadSound>;

// Replies.

struct Finished {
    static auto fields() { return std::tie(); }
};

/// Answers any request. The runner then ends.
struct Failed {
    std::string reason;
    auto fields() { return std::tie(reason); }
};

struct Described {
    std::string json;
    auto fields() { return std::tie(json); }
};

struct Reads {
    std::vector<std::string> fileTypes;
    std::vector<std::string> companionTypes;
    auto fields() { return std::tie(fileTypes, companionTypes); }
};

struct Renderer {
    std::string name;
    std::string softwareCause; ///< why it is not a GPU's; empty if it is
    std::string renderNode;    ///< empty unless it can share buffers
    auto fields() { return std::tie(name, softwareCause, renderNode); }
    bool operator==(const Renderer&) const = default;
};

struct Probed {
    bool filesHidden = false;      ///< by Landlock, or else by a mount namespace
    std::uint32_t landlockAbi = 0; ///< 0 if the kernel has no Landlock
    bool seccomp = false;
    Renderer renderer;
    std::vector<std::string> breaches; ///< what the sandbox let through, as "open a socket"
    auto fields() { return std::tie(filesHidden, landlockAbi, seccomp, renderer, breaches); }
};

/// A frame in the shared buffer that was granted last. One of the kind gl is in the last image instead.
struct SharedFrame {
    FrameKind kind = FrameKind::pixels;
    Size size;
    std::uint32_t offset = 0;
    std::uint32_t stride = 0;
    Rect changed;
    bool smooth = false;
    bool transparent = false;
    bool bottomUp = false;
    auto fields() {
        return std::tie(kind, size.width, size.height, offset, stride, changed.x, changed.y, changed.width,
                        changed.height, smooth, transparent, bottomUp);
    }
};

struct Reported {
    std::string id;
    Reading reading;
    auto fields() { return std::tie(id, reading); }
};

struct Warning {
    std::string param;
    std::string text;
    auto fields() { return std::tie(param, text); }
};

/// See the SDK's ig_pacing.
struct Pacing {
    double length = -1;
    bool inRound = false;
    auto fields() { return std::tie(length, inRound); }
};

struct Samples {
    std::vector<float> pairs;     ///< left and right; empty at the end
    std::uint64_t countSoFar = 0; ///< of pairs
    auto fields() { return std::tie(pairs, countSoFar); }
};

struct Advanced {
    std::string refusedParam; ///< if set, none of the settings were applied
    std::string refusal;
    std::variant<Finished, SharedFrame> frame; ///< if it changed
    std::vector<Reported> readings;
    bool adaptive = false;         ///< the layout lets the host shrink the output
    bool listening = false;        ///< the effect has asked for the audio extension
    std::vector<Warning> warnings; ///< about the settings of this request
    double idleUntil = 0;          ///< before this time, the clock alone cannot change the frame
    Pacing pacing;
    std::vector<Phone> phones;        ///< those that changed
    std::optional<std::string> saved; ///< the store, if it changed
    auto fields() {
        return std::tie(refusedParam, refusal, frame, readings, adaptive, listening, warnings, idleUntil,
                        pacing, phones, saved);
    }
};

/// Says that the runner has not hung. With no `what` it is not shown.
struct Working {
    std::string what;
    double fraction = -1;
    auto fields() { return std::tie(what, fraction); }
};

/// Sent as the runner crashes.
struct Crashing {
    std::string site; ///< as "in its draw callback"
    auto fields() { return std::tie(site); }
};

struct WantBuffer {
    std::uint64_t bytes = 0;
    auto fields() { return std::tie(bytes); }
};

/// A GPU buffer to draw in. If it is refused, memory will do.
struct WantImage {
    Size size;
    auto fields() { return std::tie(size.width, size.height); }
};

/// The next of the input frames' GPU buffers.
struct WantInputImage {
    static auto fields() { return std::tie(); }
};

/// The buffer of the input frames, whose size has changed.
struct WantInputFrames {
    static auto fields() { return std::tie(); }
};

struct WantAsset {
    std::uint32_t asset = 0;
    std::string companion;
    auto fields() { return std::tie(asset, companion); }
};

/// The file that is the effect, or its companion.
struct WantSource {
    std::string companion;
    auto fields() { return std::tie(companion); }
};

using Reply =
    std::variant<Finished, Failed, Described, Probed, Advanced, Working, WantBuffer, WantAsset, Reads,
                 WantSource, Crashing, Renderer, WantInputFrames, WantImage, WantInputImage, Samples>;

std::string encode(Request request);
std::string encode(Reply reply);

/// These throw a Failure for bytes that are not exactly one message.
Request decodeRequest(std::string_view bytes);
Reply decodeReply(std::string_view bytes);

} // namespace glow::wire
