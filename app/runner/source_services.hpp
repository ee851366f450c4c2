// The ig_source that a plugin is given, for a file that is an effect.
#pragma once

#include "runner/host_services.hpp"
#include "runner/plugin_library.hpp"

namespace glow {

/// The effect may keep the source, so this must outlast it.
class SourceServices {
public:
    SourceServices(HostLink& link, std::string fileName);
    SourceServices(const SourceServices&) = delete;

    /// Throws what the plugin finds wrong with the file.
    LoadedEffect describe(const LoadedPlugin& plugin, const std::string& id);

private:
    static SourceServices& of(const ig_source* source) { return *static_cast<SourceServices*>(source->data); }
    int open(const std::string& companion);
    void startGl();

    HostLink& link_;
    std::string fileName_;
    ig_source table_{};
    HostServices host_;
    std::optional<GlContext> gl_;
    std::thread::id callbackThread_ = std::this_thread::get_id();
    bool described_ = false;
};

} // namespace glow
