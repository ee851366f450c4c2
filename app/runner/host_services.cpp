#include "runner/host_services.hpp"

#include "base/failure.hpp"
#include "base/text.hpp"
#include "runner/media_services.hpp"

#include <cstdio>
#include <memory>

namespace glow {
namespace {

constexpr std::size_t maxPendingReadings = 256;

} // namespace

HostServices::HostServices(HostLink& link, std::uint64_t seed, const GlContext* gl) : link_(link) {
    table_.size = sizeof table_;
    table_.data = this;
    table_.seed = seed;
    table_.log = [](const ig_host*, const char* line) { std::fprintf(stderr, "%s\n", orEmpty(line)); };
    table_.progress = [](const ig_host* host, double fraction, const char* what) {
        of(host).link_.working(*orEmpty(what) != '\0' ? what : "Working", fraction);
    };
    table_.warn = [](const ig_host* host, const char* line) {
        host->log(host, line);
        HostServices& self = of(host);
        const std::scoped_lock lock(self.readingsMutex_);
        if (self.warnings_.size() < wire::maxWarnings) {
            self.warnings_.push_back(clipped(orEmpty(line), wire::maxWarningBytes));
        }
    };
    table_.report_number = [](const ig_host* host, const char* id, double value) {
        of(host).report(id, value);
    };
    table_.report_text = [](const ig_host* host, const char* id, const char* value) {
        of(host).report(id, clipped(orEmpty(value), 200));
    };
    table_.open_asset = [](const ig_host* host, const char* param, const char* companion, ig_error* error) {
        try {
            return of(host).openAsset(orEmpty(param), orEmpty(companion));
        } catch (const std::exception& failure) {
            ig_fail(error, failure.what());
            return -1;
        }
    };
    table_.decode_image = decodeImage;
    table_.free_image = freeImage;
    if (gl != nullptr) {
        offerGl(*gl);
    }
    table_.extension = [](const ig_host* host, const char* id) { return of(host).extension(orEmpty(id)); };
    hear({});
}

std::vector<std::string> HostServices::takeWarnings() {
    const std::scoped_lock lock(readingsMutex_);
    return std::exchange(warnings_, {});
}

void HostServices::offerGl(const GlContext& gl) {
    table_.gl_resolve = [](const ig_host*, const char* name) { return GlContext::resolve(name); };
    table_.glsl_header = gl.glslHeader();
}

const void* HostServices::extension(std::string_view id) {
    static constexpr ig_audio audio{
        sizeof(ig_audio), [](const ig_host* host) -> const ig_sound* { return &of(host).rawSound_; }};
    static constexpr ig_input_frames frames{
        sizeof(ig_input_frames),
        [](const ig_host* host, std::uint32_t index) { return of(host).inputFrames.at(index); },
        [](const ig_host* host) { return of(host).inputFrames.progress(); }};
    static constexpr ig_pacing pacingServices{
        sizeof(ig_pacing), [](const ig_host* host, double seconds) { of(host).length_ = seconds; },
        [](const ig_host* host, bool inRound) { of(host).inRound_ = inRound; }};
    static const std::map<std::string_view, const void*> tables{
        {IG_EXT_AUDIO, &audio},
        {IG_EXT_INPUT_FRAMES, &frames},
        {IG_EXT_MEDIA, &mediaServices},
        {IG_EXT_CANVAS, &canvasServices},
        {IG_EXT_PACING, &pacingServices},
        {IG_EXT_PLAYERS, &PlayerServices::playersTable},
        {IG_EXT_STORE, &PlayerServices::storeTable}};
    listening_ = listening_ || id == IG_EXT_AUDIO;
    return tables.contains(id) ? tables.at(id) : nullptr;
}

void HostServices::hear(const wire::Heard& heard) {
    sound_ = heard.sound;
    rawSound_ = {sizeof(ig_sound),
                 heard.on ? std::uint32_t{IG_SOUND_ON} : 0,
                 sound_.level,
                 sound_.bass,
                 sound_.mid,
                 sound_.treble,
                 sound_.beat,
                 sound_.beats,
                 sound_.spectrum.data(),
                 sound_.waveform.data(),
                 Sound::count,
                 Sound::count,
                 Sound::topHertz,
                 heard.tempo.bpm,
                 heard.tempo.position,
                 heard.tempo.strength};
}

void HostServices::report(const char* id, Reading reading) {
    const std::scoped_lock lock(readingsMutex_);
    if (readings_.size() < maxPendingReadings) {
        readings_[clipped(orEmpty(id), 64)] = std::move(reading);
    }
}

std::vector<wire::Reported> HostServices::takeReadings() {
    const std::scoped_lock lock(readingsMutex_);
    std::vector<wire::Reported> taken;
    for (const auto& [id, reading] : std::exchange(readings_, {})) {
        taken.push_back({id, reading});
    }
    return taken;
}

int HostServices::openAsset(const char* param, const char* companion) {
    if (std::this_thread::get_id() != callbackThread_) {
        throw Failure::effect("open_asset was called from a thread other than the callback's");
    }
    const auto asset = assets_.find(param);
    if (asset == assets_.end() || asset->second == 0) {
        throw Failure::effect("the parameter " + inQuotes(param) + " holds no file");
    }
    return link_.obtain(wire::WantAsset{asset->second, std::string(companion).substr(0, 4096)}).release();
}

} // namespace glow
