// Where the user's files are, by the XDG base directory rules.
#pragma once

#include "base/files.hpp"

namespace glow {

struct Folders {
    /// Throws if the instance's name cannot be a folder's.
    explicit Folders(std::string instanceName = {});

    std::string instance; ///< one of several shows; empty is the usual one
    Path configFile;
    Path data;
    Path cache;
    Path sharedState;         ///< every instance's
    Path state;               ///< this instance's
    std::vector<Path> system; ///< the machine's own data folders

    Path tokenFile() const { return sharedState / "token"; }
    Path plugins() const { return data / "plugins"; }
    Path shaders() const { return data / "shaders"; }
    Path presets() const { return data / "presets"; }
    Path playlists() const { return data / "playlists"; }
    Path scenes() const { return data / "scenes"; }
    Path media() const { return data / "media"; }
};

/// Replaces a leading "~/", and makes the path absolute from `base`, or else from the working folder.
Path resolvePath(const std::string& text, const Path& base = {});

} // namespace glow
