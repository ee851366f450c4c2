// The playlists that the user has saved.
#pragma once

#include "library/playlist.hpp"
#include "library/shelf.hpp"

#include <map>

namespace glow {

class Playlists {
public:
    explicit Playlists(Path folder);

    std::vector<Playlist> list();
    /// Throws what is wrong with the file that would hold `name`, if it is there and cannot be read.
    void explainMissing(const std::string& name) const;

    /// Replaces the one of its name, if there is one.
    void save(const Playlist& playlist);
    /// Throws if there is none of this name.
    void remove(const std::string& name);

private:
    Shelf shelf_;
    std::map<std::string, Path> files_; ///< by name, as of the last list()
};

} // namespace glow
