// An MP4, a WebM or a GIF, written through ffmpeg.
#pragma once

#include "display/file/draft_file.hpp"
#include "display/file/ffmpeg.hpp"
#include "display/file/film.hpp"
#include "display/file/video_format.hpp"

#include <thread>

namespace glow {

class VideoFile {
public:
    /// Throws at once if the file cannot be written, or ffmpeg or one of its encoders is missing.
    VideoFile(const std::string& name, const VideoFormat& format, Film film);

    void write(const Frame& frame);
    /// Only now does the file appear. A GIF takes a second pass, which tells `advanced` the share done.
    void finish(const std::function<void(double)>& advanced);

private:
    void startFilm(const std::set<std::string>& encoders);
    void startGif(const std::set<std::string>& encoders);
    void finishGif(const std::function<void(double)>& advanced);
    std::string pictureInput() const;
    void naming(const std::function<void()>& step) const;

    std::string name_;
    const VideoFormat& format_;
    Film film_;
    Size size_;
    DraftFile draft_;
    std::optional<DraftFile> lossless_; ///< a GIF's frames wait here for their palette
    std::optional<DraftFile> palette_;
    std::jthread soundFeed_; ///< it ends when ffmpeg does, so it comes before it
    std::optional<Ffmpeg> ffmpeg_;
};

} // namespace glow
