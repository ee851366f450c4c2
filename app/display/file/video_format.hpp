// The kinds of video that can be written, and how ffmpeg is asked for each.
#pragma once

#include <set>
#include <string>
#include <vector>

namespace glow {

struct VideoFormat {
    struct Encoder {
        std::string name;
        std::string options;
    };

    std::string type;              ///< the end of a file's name, and ffmpeg's name for the container
    std::vector<Encoder> pictures; ///< the best first
    std::vector<Encoder> sounds;   ///< none if it carries no sound
    std::string options;
    bool evenSize = false;
};

const std::vector<VideoFormat>& videoFormats();
/// Null if the name is not a video's.
const VideoFormat* videoFormatOf(const std::string& name);

/// The name and the options of the first that is `installed`. Throws if none is.
std::string chooseEncoder(const std::vector<VideoFormat::Encoder>& wanted,
                          const std::set<std::string>& installed);

} // namespace glow
