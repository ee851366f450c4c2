// The rows that give pictures: preview.*, screenshot.get and effect.thumbnail.
#pragma once

#include "control/command_table.hpp"
#include "control/previews.hpp"
#include "control/theatre.hpp"
#include "show/thumbnails.hpp"

namespace glow {

class PictureCommands {
public:
    PictureCommands(CommandTable& table, const Theatre& theatre);

    Previews previews;

private:
    void screenshot(const Call& call);
    void thumbnail(const Call& call);
    /// Runs `encode` on another thread, and `done` on this one with its result as base64.
    void encodeAside(const Call& call, std::function<std::string()> encode,
                     std::function<void(const std::string&)> done);

    const Theatre& theatre_;
    Thumbnails thumbnails_;
    std::map<std::string, std::pair<std::weak_ptr<const Effect>, std::string>> thumbnailJpegs_;
    std::shared_ptr<int> screenshotsWaiting_ = std::make_shared<int>(); ///< each holds a reference
    Worker encoder_;
};

} // namespace glow
