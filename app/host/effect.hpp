// An effect that a plugin offers, or makes of a file.
#pragma once

#include "host/effect_source.hpp"
#include "host/plugin_file.hpp"
#include "model/descriptor.hpp"

#include <memory>

namespace glow {

/// One build of a plugin, or one version of a file that is an effect. A rebuild or a save makes another.
class PluginBuild {
public:
    PluginBuild(Path where, std::string when) : path(std::move(where)), stamp(std::move(when)) {}

    /// Of a file, which `reader` turns into an effect.
    PluginBuild(const std::shared_ptr<EffectSource>& version,
                const std::shared_ptr<const PluginBuild>& reader)
        : path(version->path()), stamp(version->stamp() + reader->stamp), source(version), reader_(reader) {}

    /// The plugin's binary: copied on first use, and then kept. Throws if the file is no longer a plugin.
    const PluginFile& file() const {
        const PluginBuild& plugin = reader_ ? *reader_ : *this;
        if (!plugin.file_) {
            plugin.file_.emplace(plugin.path);
        }
        return *plugin.file_;
    }

    const Path path;
    const std::string stamp;
    const std::shared_ptr<EffectSource> source; ///< null for a plugin

private:
    std::shared_ptr<const PluginBuild> reader_;
    mutable std::optional<PluginFile> file_;
};

struct Effect {
    Descriptor descriptor;
    std::shared_ptr<const PluginBuild> plugin;
};

using EffectPtr = std::shared_ptr<const Effect>;

} // namespace glow
