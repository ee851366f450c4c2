// The ig_host that an effect is given.
#pragma once

#include "runner/gl_context.hpp"
#include "runner/host_link.hpp"
#include "runner/input_frames.hpp"
#include "runner/player_services.hpp"

#include <idleglow/audio.h>

#include <atomic>
#include <thread>

namespace glow {

/// For text from a plugin, which may be null.
inline const char* orEmpty(const char* text) { return text != nullptr ? text : ""; }

class HostServices {
public:
    /// `gl` is null for an effect that does not use it.
    HostServices(HostLink& link, std::uint64_t seed, const GlContext* gl);
    HostServices(const HostServices&) = delete;

    static HostServices& of(const ig_host* host) { return *static_cast<HostServices*>(host->data); }
    const ig_host* table() const { return &table_; }
    HostLink& link() const { return link_; }
    wire::Pacing pacing() const { return {.length = length_, .inRound = inRound_}; }

    void offerGl(const GlContext& gl);

    void hear(const wire::Heard& heard);
    bool listening() const { return listening_; }

    /// Says which of the host's assets a file parameter now stands for; 0 for none.
    void bindAsset(const std::string& param, std::uint32_t asset) { assets_[param] = asset; }

    /// What was reported since the last call.
    std::vector<wire::Reported> takeReadings();
    std::vector<std::string> takeWarnings();

    InputFrames inputFrames;
    PlayerServices players;

private:
    void report(const char* id, Reading reading);
    const void* extension(std::string_view id);
    int openAsset(const char* param, const char* companion);

    HostLink& link_;
    ig_host table_{};
    std::thread::id callbackThread_ = std::this_thread::get_id();
    std::map<std::string, std::uint32_t> assets_;
    std::mutex readingsMutex_;
    Readings readings_;
    std::vector<std::string> warnings_; ///< also under that mutex
    Sound sound_;
    ig_sound rawSound_{}; ///< points into `sound_`
    std::atomic<bool> listening_ = false;
    std::atomic<double> length_ = -1;
    std::atomic<bool> inRound_ = false;
};

} // namespace glow
