// Where the user's files are, by the XDG base directory rules.
#pragma once

#include "model/files.hpp"

namespace glow {

struct Folders {
    /// `instance` names one of several shows; empty is the usual one. Throws if it is no fit name for a
    /// folder.
    explicit Folders(const std::string& instance = {});

    Path configFile;
    Path data;
    Path cache;
    Path tokenFile;           ///< the owner's, which all instances share
    Path state;               ///< this instance's
    std::vector<Path> system; ///< the machine's own data folders

    Path plugins() const { return data / "plugins"; }
    Path shaders() const { return data / "shaders"; }
    Path presets() const { return data / "presets"; }
    Path media() const { return data / "media"; }
};

/// Replaces a leading "~/", and makes the path absolute from `base`, or else from the working folder.
Path resolvePath(const std::string& text, const Path& base = {});

} // namespace glow
