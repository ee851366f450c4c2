#include "library/playlists.hpp"

#include "model/json.hpp"
#include "model/text.hpp"

#include <algorithm>

namespace glow {
namespace {

constexpr int playlistFormat = 1;

} // namespace

Playlists::Playlists(Path folder) : shelf_(std::move(folder), "playlist", playlistFormat) {}

std::vector<Playlist> Playlists::list() {
    std::vector<Playlist> playlists;
    files_.clear();
    shelf_.each([&](const Path& file, const std::string& name, const Json& content) {
        playlists.push_back(playlistFromJson(name, content));
        files_.emplace(name, file);
    });
    std::ranges::stable_sort(playlists, {}, [](const Playlist& each) { return lowerCase(each.name); });
    return playlists;
}

void Playlists::explainMissing(const std::string& name) const {
    shelf_.explainMissing(
        name, [&](const Path&, const std::string&, const Json& content) { playlistFromJson(name, content); });
}

void Playlists::save(const Playlist& playlist) {
    list();
    shelf_.save(files_[playlist.name], playlist.name, playlistToJson(playlist));
}

void Playlists::remove(const std::string& name) {
    std::vector<std::string> names;
    std::ranges::transform(list(), std::back_inserter(names), &Playlist::name);
    Shelf::remove(files_.at(names[indexOfName("saved playlist", name, names)]));
}

} // namespace glow
