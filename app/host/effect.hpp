// An effect that a plugin offers.
#pragma once

#include "host/plugin_file.hpp"
#include "model/descriptor.hpp"

#include <memory>

namespace glow {

/// One build of a plugin. A rebuild makes another.
class PluginBuild {
public:
    PluginBuild(Path where, std::string when) : path(std::move(where)), stamp(std::move(when)) {}

    /// Copied on first use, and then kept. Throws if the file is no longer a plugin.
    const PluginFile& file() const {
        if (!file_) {
            file_.emplace(path);
        }
        return *file_;
    }

    const Path path;
    const std::string stamp;

private:
    mutable std::optional<PluginFile> file_;
};

struct Effect {
    Descriptor descriptor;
    std::shared_ptr<const PluginBuild> plugin;
};

using EffectPtr = std::shared_ptr<const Effect>;

} // namespace glow
