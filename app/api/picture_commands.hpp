// The commands that return pictures: preview.*, screenshot.get and effect.thumbnail.
#pragma once

#include "api/app_context.hpp"
#include "api/command_table.hpp"
#include "api/previews.hpp"
#include "api/thumbnails.hpp"

#include <deque>

namespace glow {

class PictureCommands {
public:
    PictureCommands(CommandTable& table, const AppContext& app);

    using Encoded = std::function<void(const std::string& base64)>;

    /// Renders a JPEG of an effect, with `values` or else its cover preset. A failure answers the call.
    void render(const Call& call, const EffectPtr& effect, const Values& values, const Encoded& done);
    /// Runs `encode` on another thread, and `done` on this one.
    void encodeInBackground(const Call& call, std::function<std::string()> encode, Encoded done);

    Previews previews;

private:
    void screenshot(const Call& call);

    const AppContext& app_;
    Thumbnails thumbnails_;
    std::map<std::string, std::pair<std::weak_ptr<const Effect>, std::string>> thumbnailJpegs_;
    std::shared_ptr<int> screenshotsWaiting_ = std::make_shared<int>(); ///< each holds a reference
    std::deque<Subscription> screenshotReads_;
    Worker encoder_;
};

} // namespace glow
