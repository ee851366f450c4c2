// config.toml, which the user writes and we only read.
#pragma once

#include "library/settings.hpp"
#include "model/failure.hpp"

#include <map>

namespace glow {

/// All that could be read. A line with an error is left out, so that a saver or a kiosk can go on without it.
struct Configured {
    std::map<Mode, std::vector<Assignment>> modes;
    std::vector<Playlist> playlists;
    MqttSettings mqtt;
    std::vector<Failure> problems; ///< each names the file, the line and the mend
};

/// Empty if there is no such file.
Configured readConfig(const Path& file);

} // namespace glow
